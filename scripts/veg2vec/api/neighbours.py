"""Nearest words and analogies."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s, Int64s
from veg2vec.embeddings import best_rows
from veg2vec.errors import InputError
from veg2vec.evaluate.analogy import analogy_scores
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.lexicon.kinds import NAME_KINDS

FEWEST_USES_OF_A_NAME = 5
_ROWS_PER_BLOCK = 1024

logger = logging.getLogger(__name__)


def similar_words(model: SelectedModel, term: str, top: int, kind: str | None, min_count: int | None) -> pd.DataFrame:
    token, vector = _direction(model, term)
    rows = _eligible(model, [token], kind, min_count)
    (cosines,) = _cosines(model, rows, [vector])
    table = _best(model, rows, cosines, top).rename(columns={"score": "similarity"})
    return table.assign(co_mentions=_co_mentions(model, token, table["concept"]))


def analogy_answers(
    model: SelectedModel, a: str, b: str, c: str, top: int, kind: str | None, min_count: int | None
) -> pd.DataFrame:
    tokens, vectors = zip(*(_direction(model, term) for term in (a, b, c)), strict=True)
    rows = _eligible(model, tokens, kind, min_count)
    to_a, to_b, to_c = _cosines(model, rows, vectors)
    return _best(model, rows, analogy_scores(to_a, to_b, to_c, model.settings["analogy_method"]), top)


def _direction(model: SelectedModel, term: str) -> tuple[str, Float32s]:
    term = term.encode(errors="replace").decode()  # A shell passes on bytes that are not UTF-8.
    token, vector = model.direction(term)
    if (row := model.rows.get(token)) is None:
        logger.warning("%s These answers rest on its spelling alone.", model.explain_unknown(term))
    elif (count := model.counts[row]) < model.settings["rare_below"]:
        logger.warning("%r is too rare to trust its vector: its count in the training text is %d.", term, count)
    return token, vector


def _eligible(model: SelectedModel, given: Sequence[str], kind: str | None, min_count: int | None) -> Int64s:
    if kind not in (None, *NAME_KINDS):
        raise InputError(f"There is no kind {kind!r}; choose from {', '.join(NAME_KINDS)}.")
    kinds = model.lexicon.token_kinds
    is_named = np.zeros(len(model.counts), np.bool_)
    is_named[[row for word, row in model.name_rows.items() if kind in (None, kinds[word])]] = True
    if min_count is None:
        # Rare words get spuriously high similarities, so only the lexicon's may appear, and its rarest only by kind.
        is_wanted = is_named & (model.counts >= (0 if kind else FEWEST_USES_OF_A_NAME))
        eligible = is_wanted | (model.counts >= model.settings["rare_below"])
    else:
        eligible = model.counts >= min_count
    if kind:
        eligible &= is_named
    eligible[[model.rows[token] for token in given if token in model.rows]] = False
    return np.flatnonzero(eligible)


def _cosines(model: SelectedModel, rows: Int64s, vectors: Sequence[Float32s]) -> Float32s:
    """Vectors by rows. Most words are too rare to be answers, and their part of the file is never read."""
    blocks = np.array_split(rows, len(rows) // _ROWS_PER_BLOCK + 1)
    return np.concatenate([np.stack(vectors) @ model.unit_vectors[block].T for block in blocks], axis=1)


def _best(model: SelectedModel, rows: Int64s, scores: Float32s, top: int) -> pd.DataFrame:
    if top < 1:
        raise InputError(f"top must be at least 1, not {top}.")
    best = best_rows(scores, np.ones(len(rows), np.bool_), top)
    words, counts = model.words_at(rows[best]), model.counts[rows[best]]
    return pd.DataFrame(
        {
            "word": pd.array(words, "str"),
            "score": scores[best],
            "kind": pd.array([model.lexicon.token_kinds.get(word) for word in words], "str"),
            "concept": pd.array([model.lexicon.token_concepts.get(word) for word in words], "str"),
            "count": counts,
            "rare": counts < model.settings["rare_below"],
        }
    )


def _co_mentions(model: SelectedModel, token: str, others: "pd.Series[str]") -> "pd.Series[int]":
    """How many abstracts, kept or not, each concept shares with the token's. Only concepts are counted."""
    concept = model.lexicon.token_concepts.get(token)
    path = model.results / "mentions/pairs.parquet"
    if concept is None or not path.exists():
        return pd.Series(pd.NA, others.index, "Int64")
    pairs = pq.ParquetFile(path).read(["concept", "other", "abstracts", "dropped_abstracts"])
    shared: dict[str, int] = {}
    for this, other in (("concept", "other"), ("other", "concept")):
        rows = pairs.filter(pc.equal(pairs[this], concept))
        totals = pc.add(rows["abstracts"], rows["dropped_abstracts"])
        shared.update(zip(rows[other].to_pylist(), totals.to_pylist(), strict=True))
    return others.map(shared).astype("Int64").fillna(0).where(others.notna() & (others != concept))
