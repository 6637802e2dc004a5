"""veg2vec shows what the literature on plant foods and health implies."""
