"""Word embeddings: skip-gram, CBOW, fastText and GloVe."""
