"""t-SNE maps of foods, and permutation tests of the clustering that they seem to show."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.manifold import TSNE
from sklearn.neighbors import NearestNeighbors

from veg2vec.analyses.tables import stacked
from veg2vec.analyses.vocabulary import NAMINGS, Vocabulary
from veg2vec.arrays import Float32s, Int64s
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.references.facts import References

NEIGHBOURS = 5
_FEWEST_TO_MAP = 4
_FEWEST_TO_TEST = 2 * NEIGHBOURS + 2
_GROUPINGS = ("group", "foodb_group")
_AMOUNTS = ("cbm_count", "alkalinity")


def map_foods(results: Path, config: AnalysesConfig) -> dict[str, pd.DataFrame]:
    vocabulary = Vocabulary(SelectedModel(results), config.rare_below)
    facts = References.load(results / "references").foods.set_index("food")
    maps, tests = [], []
    for naming in NAMINGS:
        foods = vocabulary.named(naming).join(facts).reset_index(names="food").assign(naming=naming)
        if len(foods) >= _FEWEST_TO_MAP:
            vectors = vocabulary.unit_vectors(foods)
            points = _project(vectors, config)
            maps.append(foods.assign(x=points[:, 0], y=points[:, 1]))
            found = _test_attributes(foods, {"map": points, "vectors": vectors}, config)
            tests.append(pd.DataFrame(found).assign(naming=naming))
    return {"maps": stacked("maps", maps), "map_tests": stacked("map_tests", tests)}


def _project(vectors: Float32s, config: AnalysesConfig) -> Float32s:
    perplexity = min(config.perplexity, (len(vectors) - 1) / 3)
    return np.asarray(TSNE(perplexity=perplexity, metric="cosine", random_state=config.seed).fit_transform(vectors))


def _test_attributes(
    foods: pd.DataFrame, spaces: dict[str, Float32s], config: AnalysesConfig
) -> Iterator[dict[str, object]]:
    """An amount is also shuffled within groups, which asks whether it clusters beyond what groups explain."""
    for attribute in (*_GROUPINGS, *_AMOUNTS):
        known = foods[attribute].notna().to_numpy()
        values = foods.loc[known, attribute]
        if len(values) < _FEWEST_TO_TEST or values.nunique() < 2:
            continue
        strata = {"all foods": np.zeros(len(values), np.int64)}
        if attribute in _AMOUNTS:
            strata["within groups"] = pd.factorize(foods.loc[known, "group"])[0]
        for space, points in spaces.items():
            for shuffled, labels in strata.items():
                outcome = clustering_test(points[known], values, labels, config.permutations, config.seed)
                yield {"attribute": attribute, "space": space, "shuffled": shuffled, **outcome}


def clustering_test(
    points: Float32s, values: pd.Series, strata: Int64s, permutations: int, seed: int
) -> dict[str, float]:
    """Compare how much each point resembles its nearest neighbours with that after shuffling within strata.

    Resemblance is the share of neighbours in the same category or, for numbers, Moran's I of their ranks.
    """
    neighbours = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(points).kneighbors(return_distance=False)
    if pd.api.types.is_numeric_dtype(values):
        ranks = values.rank().to_numpy()
        codes, agreement = (ranks - ranks.mean()) / ranks.std(), np.multiply
    else:
        codes, agreement = pd.factorize(values)[0], np.equal  # type: ignore[assignment]

    def resemblance(arranged: np.ndarray) -> float:
        return float(agreement(arranged[:, None], arranged[neighbours]).mean())

    rng = np.random.default_rng(seed)
    places = np.argsort(strata, kind="stable")
    shuffled, by_chance = np.empty_like(codes), np.empty(permutations)
    for permutation in range(permutations):
        shuffled[places] = codes[np.argsort(strata + rng.random(len(codes)))]
        by_chance[permutation] = resemblance(shuffled)
    observed = resemblance(codes)
    return {
        "foods": len(values),
        "observed": observed,
        "expected": by_chance.mean(),
        "p_value": (1 + np.count_nonzero(by_chance >= observed)) / (1 + permutations),
    }
