"""The files under `results/meals/`, which the rules and the queries agree on."""

FOLDER = "meals"
FOODS, PORTIONS, CONCEPTS, LOGS = "foods.parquet", "portions.parquet", "concepts.parquet", "logs.parquet"
RERANKER, RERANKER_NO_LOGS = "reranker", "reranker-no-logs"
TAGGER, RANKER, NICKNAMES = "tagger.crf", "ranker.npz", "nicknames.txt"
PUBLISHED = "published"
CNN, CNN_MEAL_LEVEL, CRF_BASELINE = "cnn.safetensors", "cnn-meal-level.safetensors", "baseline.crf"
