"""Trains the selected model again, on text in which the word pairs are swapped."""

from pathlib import Path

import pyarrow.parquet as pq

from veg2vec.bias.debiasing import counterfactual_text
from veg2vec.bias.lists import read_pairs
from veg2vec.config.embeddings import ModelSpec
from veg2vec.lexicon.model import Lexicon
from veg2vec.models.training import train
from veg2vec.text.tokenized import TokenizedText
from veg2vec.text.tokenizer import Tokenizer


def train_counterfactual(results: Path, pairs: Path, threads: int, path: Path) -> None:
    board = pq.read_table(results / "evaluation" / "leaderboard.parquet", filters=[("selected", "=", True)])
    (settings,) = board.select(list(ModelSpec.model_fields)).to_pylist()
    spec = ModelSpec(**settings | {"threads": min(threads, settings["threads"])})
    swaps = read_pairs(pairs, Tokenizer(Lexicon.load(results / "lexicon")))
    train(counterfactual_text(TokenizedText.load(results / "phrases" / spec.corpus), swaps), spec).save(path)
