"""Measures associations in word vectors, and tests two ways of removing them."""
