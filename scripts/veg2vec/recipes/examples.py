"""Example retrievals for the report, drawn at random from the test pairs."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from veg2vec.recipes.finder import DishFinder, closest
from veg2vec.recipes.pairs import Pairs
from veg2vec.recipes.queries import checked_terms, parse_terms
from veg2vec.recipes.retrieval import DRAW_SIZE

ARITHMETIC = ('"chicken pizza" - "pizza" + "salad"', '"carrot cake" - "cake" + "soup"')
_EXAMPLES, _ANSWERS = 3, 4


def example_retrievals(finder: DishFinder, test: Pairs, seed: int) -> pd.DataFrame:
    """A row per answer. In both directions, rank 0 is the query and `true_rank` is where its partner came."""
    tables = [*_both_ways(finder, test.head(DRAW_SIZE), seed)]
    for query in ARITHMETIC:
        tables.append(
            finder.find(checked_terms(parse_terms([query])), _ANSWERS + 1).assign(kind="arithmetic", query=query)
        )
    numbered = pd.concat([table.assign(example=number) for number, table in enumerate(tables)], ignore_index=True)
    columns = ["example", "kind", "query", "true_rank", "rank", "id", "title", "score", "thumbnail"]
    return numbered[columns].astype({"true_rank": "Int32"})


def _both_ways(finder: DishFinder, test: Pairs, seed: int) -> Iterator[pd.DataFrame]:
    rng = np.random.default_rng(seed)
    cosines = finder.photo_vectors[test.photos] @ finder.recipe_vectors[test.recipes].T
    for kind, by_query in {"image-recipe": cosines, "recipe-image": cosines.T}.items():
        for query in rng.permutation(len(test))[:_EXAMPLES]:
            scores = by_query[query]
            shown = np.append(query, closest(scores, _ANSWERS))
            table = finder.describe(test.recipes[shown], test.photos[shown], scores[shown])
            true_rank = np.sum(scores >= scores[query])
            yield table.assign(kind=kind, query=table["title"][0], true_rank=true_rank, rank=table["rank"] - 1)
