"""The `veg2vec` command."""
