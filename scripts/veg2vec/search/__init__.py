"""Evidence search: the sentences that answer a question."""
