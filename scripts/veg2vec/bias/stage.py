"""The bias stage as a job, and the tables that it leaves."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.arrays import Float32s
from veg2vec.bias.audit import MEASURED, is_covered, run_tests
from veg2vec.bias.debiasing import (
    COMMON_WORDS,
    FEWEST_PAIRS,
    axis_direction,
    cluster_accuracy,
    extreme_words,
    project_out,
)
from veg2vec.bias.lists import read_lists, read_pairs
from veg2vec.config.bias import BiasConfig
from veg2vec.embeddings import Embeddings
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.lexicon.model import Lexicon
from veg2vec.text.tokenizer import Tokenizer

SELECTED, PROJECTED, COUNTERFACTUAL = "selected", "projected", "counterfactual"
CONTROL = "random direction"
FEWEST_TO_CLUSTER = 20

logger = logging.getLogger(__name__)


def audit_bias(
    results: Path, slices: Mapping[int, Path], counterfactual: Path | None, config: BiasConfig, folder: Path
) -> None:
    tokenizer = Tokenizer(Lexicon.load(results / "lexicon"))
    lists, pairs = read_lists(config.list_paths, tokenizer), read_pairs(config.pairs_path, tokenizer)
    # Twice as many common words as the clustering test takes, since it passes over some.
    needed = {*lists["token"], *pairs["first"], *pairs["second"], *SelectedModel(results).words[: 2 * COMMON_WORDS]}
    selected = _load(results / "selected" / "vectors.parquet", needed)
    directions = dict(_directions(selected, pairs, config.min_count))
    models = {SELECTED: selected}
    if directions:
        models[PROJECTED] = project_out(selected, np.stack(list(directions.values())))
    if counterfactual:
        models[COUNTERFACTUAL] = _load(counterfactual, needed)

    weat = run_tests(lists, models, config)
    by_year = run_tests(lists, {str(year): _load(slices[year], needed) for year in sorted(slices)}, config)
    tables = {
        "weat": weat,
        "years": by_year.astype({"vectors": int}).rename(columns={"vectors": "year"}),
        "words": lists.assign(covered=is_covered(lists["token"], selected, config.min_count)),
        "clusters": _clusters(models, directions, pairs, config.min_count),
    }
    for name, table in tables.items():
        table.to_parquet(folder / f"{name}.parquet", index=False)
    status = weat["status"][weat["vectors"] == SELECTED]
    logger.info("%d of %d association tests have enough words to be measured.", sum(status == MEASURED), len(status))


def _load(path: Path, needed: set[str]) -> Embeddings:
    """Only the needed words, so that several models of a large vocabulary fit in memory together."""
    whole = Embeddings.load(path)
    rows = [row for row, word in enumerate(whole.words) if word in needed]
    words = [whole.words[row] for row in rows]
    return Embeddings(words, whole.counts[rows], whole.vectors[rows], whole.output_vectors[rows])


def _directions(embeddings: Embeddings, pairs: pd.DataFrame, min_count: int) -> Iterator[tuple[str, Float32s]]:
    known = is_covered(pairs["first"], embeddings, min_count) & is_covered(pairs["second"], embeddings, min_count)
    for axis in pairs["axis"].unique():
        usable = pairs[known & (pairs["axis"] == axis)]
        if len(usable) >= FEWEST_PAIRS:
            yield axis, axis_direction(embeddings, usable)
        else:
            logger.warning("The axis '%s' is not projected out: the model has only %d of its pairs.", axis, len(usable))


def _clusters(
    models: Mapping[str, Embeddings], directions: Mapping[str, Float32s], pairs: pd.DataFrame, min_count: int
) -> pd.DataFrame:
    """Words at the two ends of any direction tend to cluster, so a random one shows what is ordinary."""
    selected, paired = models[SELECTED], {*pairs["first"], *pairs["second"]}
    neutral = [
        paired.isdisjoint([word, *word.split("_")]) and all(word in model.index for model in models.values())
        for word in selected.words
    ]
    candidates = np.flatnonzero(neutral & (selected.counts >= min_count))
    chance = np.random.default_rng(0).standard_normal(len(selected.vectors[0]), np.float32)
    trials = [(axis, direction, models) for axis, direction in directions.items()]
    trials.append((CONTROL, chance, {SELECTED: selected, PROJECTED: project_out(selected, chance[None])}))
    rows = []
    for axis, direction, versions in trials:
        words = extreme_words(selected, direction, candidates)
        if len(words) >= FEWEST_TO_CLUSTER:
            rows += [(axis, name, len(words), cluster_accuracy(model, words)) for name, model in versions.items()]
    return pd.DataFrame(rows, columns=["axis", "vectors", "words", "accuracy"])
