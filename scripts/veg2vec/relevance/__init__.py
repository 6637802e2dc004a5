"""Decides which abstracts are about plant foods and health."""
