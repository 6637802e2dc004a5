"""Food composition databases, read into one pair of tables."""
