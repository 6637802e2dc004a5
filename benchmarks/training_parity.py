"""Vector quality against gensim at equal epochs, as the mean over seeds.

The text is a sample of abstracts split at punctuation, with no phrases. gensim needs minutes for each model,
so its vectors are kept in CACHE.

Usage: VEG2VEC_DATA=... python benchmarks/training_parity.py RESULTS CACHE [SEEDS [MODEL ...]]
"""

import os
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import FastText, Word2Vec

from veg2vec.config.embeddings import ModelSpec
from veg2vec.embeddings import Embeddings
from veg2vec.evaluate.exam import Exam
from veg2vec.evaluate.halves import BOTH
from veg2vec.evaluate.scoring import score_model
from veg2vec.lexicon.model import Lexicon
from veg2vec.models.training import train
from veg2vec.text.tokenized import TokenizedText

ABSTRACTS = 25_000
SETTINGS = {"vector_size": 200, "window": 8, "negative": 15, "sample": 1e-4, "alpha": 0.025, "epochs": 4}
MEASURES = ["grammar", "UMNSRS-sim", "Bio-SimLex", "food_group_purity"]


def sample_documents() -> list[list[str]]:
    files = sorted(Path(os.environ["VEG2VEC_DATA"], "corpus").glob("*.parquet"))
    abstracts = pd.concat(pd.read_parquet(path, columns=["abstract"]) for path in files)["abstract"]
    chosen = abstracts.iloc[np.random.default_rng(0).permutation(len(abstracts))[:ABSTRACTS]]
    return [re.findall(r"[a-z0-9-]+", abstract.lower()) for abstract in chosen]


def train_gensim(documents: list[list[str]], model: str, seed: int, cache: Path) -> Embeddings:
    path = cache / f"gensim-{model}-{seed}.parquet"
    if not path.exists():
        corpus = cache / "corpus.txt"
        corpus.write_text("".join(" ".join(words) + "\n" for words in documents))
        kind = FastText if model == "fasttext" else Word2Vec
        trained = kind(corpus_file=str(corpus), sg=int(model != "cbow"), workers=1, seed=seed, **SETTINGS)
        words = trained.wv
        Embeddings(words.index_to_key, words.expandos["count"], words.vectors, trained.syn1neg).save(path)
    return Embeddings.load(path)


def main(results: Path, cache: Path, seeds: str = "3", *models: str) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    exam, lexicon = Exam.load(results / "evaluation/exam"), Lexicon.load(results / "lexicon")
    documents = sample_documents()
    text = TokenizedText.from_words(documents)

    def scores(embeddings: Embeddings) -> pd.Series:
        table = score_model(embeddings, exam, lexicon, "3cosadd")
        return table[table["half"] == BOTH].set_index("measure")["score_where_covered"][MEASURES]

    rows = {}
    for model in models or ("skipgram", "cbow", "fasttext"):
        for seed in range(1, int(seeds) + 1):
            rows[model, "gensim", seed] = scores(train_gensim(documents, model, seed, cache))
            rows[model, "native", seed] = scores(train(text, ModelSpec(model=model, seed=seed, **SETTINGS)))
    print(pd.DataFrame(rows).T.groupby(level=[0, 1]).agg(["mean", "std"]).round(3).to_string())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]), *sys.argv[3:])
