"""Nearest words and analogies."""

import logging

import numpy as np
import pandas as pd
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s
from veg2vec.errors import InputError
from veg2vec.evaluate.analogy import analogy_scores
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.lexicon.kinds import NAME_KINDS

FEWEST_USES_OF_A_NAME = 5

logger = logging.getLogger(__name__)


def similar_words(model: SelectedModel, term: str, top: int, kind: str | None, min_count: int | None) -> pd.DataFrame:
    token, cosines = _cosines(model, term)
    table = _best(model, cosines, [token], top, kind, min_count).rename(columns={"score": "similarity"})
    return table.assign(co_mentions=_co_mentions(model, token, table["concept"]))


def analogy_answers(
    model: SelectedModel, a: str, b: str, c: str, top: int, kind: str | None, min_count: int | None
) -> pd.DataFrame:
    tokens, (to_a, to_b, to_c) = zip(*(_cosines(model, term) for term in (a, b, c)), strict=True)
    scores = analogy_scores(to_a, to_b, to_c, model.settings["analogy_method"])
    return _best(model, scores, list(tokens), top, kind, min_count)


def _cosines(model: SelectedModel, term: str) -> tuple[str, Float32s]:
    token, vector = model.direction(term)
    if token not in model.index:
        logger.warning("%s These answers rest on its spelling alone.", model.explain_unknown(term))
    elif (count := model.counts[model.index[token]]) < model.settings["rare_below"]:
        logger.warning("%r is too rare to trust its vector: its count in the training text is %d.", term, count)
    return token, model.unit_vectors @ vector


def _best(
    model: SelectedModel,
    scores: Float32s,
    given: list[str],
    top: int,
    kind: str | None,
    min_count: int | None,
) -> pd.DataFrame:
    if kind not in (None, *NAME_KINDS):
        raise InputError(f"There is no kind {kind!r}; choose from {', '.join(NAME_KINDS)}.")
    if top < 1:
        raise InputError(f"top must be at least 1, not {top}.")
    kinds = model.lexicon.token_kinds
    is_named = np.zeros(len(scores), np.bool_)
    is_named[[model.index[word] for word in kinds.keys() & model.index.keys() if kind in (None, kinds[word])]] = True
    if min_count is None:
        # Rare words get spuriously high similarities, so only the lexicon's may appear, and its rarest only by kind.
        is_wanted = is_named & (model.counts >= (0 if kind else FEWEST_USES_OF_A_NAME))
        eligible = is_wanted | (model.counts >= model.settings["rare_below"])
    else:
        eligible = model.counts >= min_count
    if kind:
        eligible &= is_named
    eligible[[model.index[token] for token in given if token in model.index]] = False
    rows = np.flatnonzero(eligible)
    rows = rows[np.argsort(-scores[rows], kind="stable")[:top]]
    words = [model.words[row] for row in rows]
    return pd.DataFrame(
        {
            "word": pd.array(words, "str"),
            "score": scores[rows],
            "kind": pd.array([kinds.get(word) for word in words], "str"),
            "concept": pd.array([model.lexicon.token_concepts.get(word) for word in words], "str"),
            "count": model.counts[rows],
            "rare": model.counts[rows] < model.settings["rare_below"],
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
