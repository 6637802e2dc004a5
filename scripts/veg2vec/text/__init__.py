"""Text as integer arrays, and the steps that get it there."""
