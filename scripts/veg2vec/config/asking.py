"""What a question and its settings may be. Apart from the settings' model, since Pydantic is slow to import."""

AUTOMATIC, NO_ENCODER = "auto", "none"
METHODS = ("hybrid", "hybrid-own", "bm25", "tfidf", "sif", "wmd")
LONGEST_QUESTION = 10_000
