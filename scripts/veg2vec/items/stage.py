"""The items stage as a job, and the tables that it leaves."""

import logging
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.manifold import TSNE

from veg2vec.arrays import Float32s, Int64s
from veg2vec.config.embeddings import ModelSpec
from veg2vec.config.items import ItemsConfig
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.errors import InputError
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.items.neighbours import extremes
from veg2vec.items.pooling import mean_vectors, sif_vectors
from veg2vec.items.similar import rounded
from veg2vec.items.table import read_items
from veg2vec.lexicon.model import Lexicon
from veg2vec.models.training import train
from veg2vec.relevance.counts import count_words
from veg2vec.text.tokenized import FIRST_WORD, TokenizedText
from veg2vec.text.tokenizer import Tokenizer
from veg2vec.words import NUMBER

MAPPED = 2_000
# Subsampling suits prose; in a small table of keywords every word is common, and none can be spared.
WORDS_TO_SUBSAMPLE = 1_000_000
WORDS_TO_TRAIN_ON = 20_000_000

logger = logging.getLogger(__name__)


def embed_items(table: Path, results: Path, config: ItemsConfig, folder: Path) -> None:
    items = read_items(table, config.name_column, config.text_column)
    if len(set(items["text"]) - {""}) < 2:
        raise InputError(f"{table}: the column '{config.text_column}' has fewer than 2 different texts")
    text, embeddings = _text_and_vectors(items["text"].tolist(), results, config)
    words = np.array([word for word in text.words[FIRST_WORD:] if word != NUMBER], object)
    counts = count_words(text, np.array([text.index[word] for word in words], np.int64))
    counts.sort_indices()  # So that the same words in another order add up to the very same vector.
    rows = np.array([embeddings.index.get(word, -1) for word in words], np.int64)
    known = counts[:, rows >= 0]
    scored = known.sum(axis=1) > 0
    if scored.sum() < 2:
        raise InputError(f"{table}: fewer than 2 items have a word that the model knows; set items.vectors: table")

    vectors = _pool(known[scored], embeddings, rows[rows >= 0], config)
    unscored = items[~scored].assign(reason=np.where(items["text"][~scored] == "", "no text", "no known word"))
    unscored.reset_index().to_parquet(folder / "unscored.parquet", index=False)
    _tfidf(items["item"], words, counts).to_parquet(folder / "tfidf.parquet", index=False)
    items = items.assign(words=counts.sum(axis=1).astype(int), known_words=known.sum(axis=1).astype(int))[scored]
    items[["x", "y"]] = _map(unit_rows(vectors))
    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    pq.write_table(pa.table(items.reset_index()).append_column("vector", column), folder / "items.parquet")
    _neighbours(items["item"], unit_rows(vectors), config.top).to_parquet(folder / "neighbours.parquet", index=False)
    logger.info("Scored %s items; %s have no text or no known word.", f"{len(items):,}", f"{len(unscored):,}")


def _text_and_vectors(texts: list[str], results: Path, config: ItemsConfig) -> tuple[TokenizedText, Embeddings]:
    if config.vectors == "selected":
        model = SelectedModel(results)
        return model.tokenize(texts), model.embeddings
    text = Tokenizer(Lexicon.load(results / "lexicon")).tokenize(texts, assume_food=True)
    return text, _train_on_table(text, config)


def _train_on_table(text: TokenizedText, config: ItemsConfig) -> Embeddings:
    spec = ModelSpec(
        model=config.model,
        vector_size=config.vector_size or int(np.clip(np.sqrt(len(text.words)), 10, 200)),
        epochs=config.epochs or int(np.clip(WORDS_TO_TRAIN_ON / len(text.tokens), 5, 50)),
        min_count=1,
        sample=1e-3 if len(text.tokens) > WORDS_TO_SUBSAMPLE else 0,
    )
    trained = train(text, spec)
    # Vectors from so little text share one large component, which would put every cosine near 1.
    centre = np.average(trained.vectors, axis=0, weights=trained.counts).astype(np.float32)
    return replace(trained, vectors=trained.vectors - centre)


def _pool(counts: sparse.csr_array, embeddings: Embeddings, rows: Int64s, config: ItemsConfig) -> Float32s:
    if config.pooling == "mean":
        return mean_vectors(counts, embeddings.vectors[rows])
    return sif_vectors(counts, embeddings.vectors[rows], embeddings.counts[rows] / embeddings.counts.sum())


def _tfidf(names: "pd.Series[str]", words: np.ndarray, counts: sparse.csr_array) -> pd.DataFrame:
    """The matrix's non-zero cells."""
    cells = counts.tocoo()
    return pd.DataFrame(
        {
            "item": names.array.take(cells.row),
            "word": pd.array(words, "str").take(cells.col),
            "count": cells.data.astype(int),
            "tfidf": TfidfTransformer().fit_transform(counts).data,
        }
    )


def _map(unit_vectors: Float32s) -> Float32s:
    """Twins share a point. Past `MAPPED` distinct points, a random sample gets a place and the rest NaN."""
    twin_of, _ = pd.factorize(pd.Series([vector.tobytes() for vector in unit_vectors]))
    distinct = unit_vectors[np.unique(twin_of, return_index=True)[1]]
    chosen = np.sort(np.random.default_rng(0).permutation(len(distinct))[:MAPPED])
    places = np.full((len(distinct), 2), np.nan, np.float32)
    if len(chosen) > 1:
        places[chosen] = TSNE(perplexity=min(30, len(chosen) / 3), random_state=0).fit_transform(distinct[chosen])
    return places[twin_of]


def _neighbours(names: "pd.Series[str]", unit_vectors: Float32s, top: int) -> pd.DataFrame:
    others, cosines = extremes(unit_vectors, top)
    side, item, rank = np.indices(others.shape).reshape(3, -1)
    return pd.DataFrame(
        {
            "item": names.array.take(item),
            "side": pd.array(["most", "least"], "str").take(side),
            "rank": rank + 1,
            "other": names.array.take(others.ravel()),
            "similarity": rounded(cosines.ravel()),
        }
    )
