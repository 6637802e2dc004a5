"""What the encoders learned: how each word scores against a meal's foods, and which foods lie together."""

from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.config.meals import MealsConfig
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.files import CNN, PUBLISHED
from veg2vec.meals.logs import load_meals
from veg2vec.meals.published.decoding import Decoder
from veg2vec.meals.similarity import best_columns
from veg2vec.meals.spans import LoggedMeal

_PROFILES = 20
_NEIGHBOURS = 5


def inspect_encoders(inputs: Path, config: MealsConfig, profiles: Path, neighbours: Path) -> None:
    catalogue = Catalogue.load(inputs)
    decoder = Decoder.load(inputs / PUBLISHED / CNN, catalogue)
    dev = load_meals(inputs, "dev", catalogue, config)
    _profiles(decoder, dev[:_PROFILES], catalogue.foods).to_parquet(profiles, index=False)
    _neighbours(decoder, catalogue.foods).to_parquet(neighbours, index=False)


def _profiles(decoder: Decoder, meals: list[LoggedMeal], foods: pd.DataFrame) -> pd.DataFrame:
    vectors = decoder.encoders.position_vectors([meal.words for meal in meals])
    rows = [
        (number, position, word, *foods.loc[food, ["food_id", "description"]], score, decoder.other)
        for number, (meal, positions) in enumerate(zip(meals, vectors, strict=True))
        for food in meal.foods
        for position, (word, score) in enumerate(zip(meal.words, positions @ decoder.foods[food], strict=True))
    ]
    return pd.DataFrame(rows, columns=["meal", "position", "word", "food_id", "description", "score", "other"])


def _neighbours(decoder: Decoder, foods: pd.DataFrame) -> pd.DataFrame:
    vectors, count = decoder.foods, len(foods)
    nearest, cosines = best_columns(lambda block: vectors[block] @ vectors.T, count, count, _NEIGHBOURS + 1)
    own, other = np.repeat(np.arange(count), nearest.shape[1]), nearest.ravel()
    ids, descriptions = foods["food_id"].to_numpy(), foods["description"].to_numpy()
    table = pd.DataFrame(
        {
            "food_id": ids[own],
            "description": descriptions[own],
            "neighbour_id": ids[other],
            "neighbour": descriptions[other],
            "similarity": cosines.ravel(),
        }
    ).query("food_id != neighbour_id")
    ranked = table.sort_values(["food_id", "similarity"], ascending=[True, False])
    return ranked.groupby("food_id").head(_NEIGHBOURS)
