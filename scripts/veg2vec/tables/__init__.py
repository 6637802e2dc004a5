"""Tables as people really save them: one reader, converters for their cells, and one writer."""
