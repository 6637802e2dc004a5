"""The local page that `veg2vec serve` shows."""
