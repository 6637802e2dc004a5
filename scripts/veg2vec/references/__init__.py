"""Published tables of foods and molecules, matched to the lexicon."""
