"""Which concept occurs in which abstract and sentence, and the evidence for each pair."""
