"""Vectors and similarities for the rows of any table with a name and a text."""
