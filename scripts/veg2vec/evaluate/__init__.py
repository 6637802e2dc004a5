"""Scores every model on the same questions, and selects one."""
