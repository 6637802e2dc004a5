"""Gathers relevance labels in the terminal or through a spreadsheet."""
