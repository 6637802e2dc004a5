"""Phrases learned from the text, with the scores and the results of gensim."""
