"""What the PyTorch models share."""
