"""The photos, image regions, ingredients and instructions that most activate a unit of the joint space."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageOps
from sklearn.decomposition import FastICA
from sklearn.exceptions import ConvergenceWarning

from veg2vec.arrays import Float32s
from veg2vec.embeddings import unit_rows
from veg2vec.recipes import files
from veg2vec.recipes.finder import DishFinder, closest
from veg2vec.recipes.photos import thumbnail
from veg2vec.recipes.storage import read_rows

_UNITS, _COMPONENTS, _SAMPLE = 3, 32, 20_000
_PHOTOS, _INGREDIENTS, _INSTRUCTIONS = 5, 6, 2
# Each candidate text costs a pass through the text encoder.
_RECIPES, _CANDIDATES = 20, 24

Box = tuple[int, int, int, int]


def inspect_units(finder: DishFinder, results: Path, seed: int) -> pd.DataFrame:
    """A row per photo, ingredient and instruction. Thumbnails have the most active region outlined."""
    rows = [
        {"unit": number, **row}
        for number, unit in enumerate(find_units(finder.photo_vectors, seed), 1)
        for row in (*_photos(finder, results, unit), *_texts(finder, results, unit))
    ]
    return pd.DataFrame(rows, columns=["unit", "kind", "text", "activation", "region", "thumbnail"])


def find_units(photo_vectors: Float32s, seed: int) -> Float32s:
    """The independent components that the most photos stand out on.

    A rotation changes no cosine, so the space's own coordinates are arbitrary mixtures of these.
    """
    sample = photo_vectors[:: len(photo_vectors) // _SAMPLE + 1].astype(np.float64)
    analysis = FastICA(min(_COMPONENTS, len(sample) // 4, sample.shape[1]), random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        sources = analysis.fit_transform(sample)
    signs = np.sign((sources**3).mean(axis=0))
    standing_out = (sources * signs > 3).sum(axis=0)
    return unit_rows((analysis.mixing_ * signs).T[closest(standing_out, _UNITS)])


def most_active_region(finder: DishFinder, photo: Image.Image, unit: Float32s) -> Box:
    """Of nine overlapping windows of half the photo's size, the one that activates the unit most."""
    width, height = photo.size
    boxes = [
        (width * x // 4, height * y // 4, -(-width * (x + 2) // 4), -(-height * (y + 2) // 4))
        for x, y in product(range(3), repeat=2)
    ]
    return boxes[int(np.argmax(finder.embed_photos(map(photo.crop, boxes)) @ unit))]


def _photos(finder: DishFinder, results: Path, unit: Float32s) -> Iterator[dict[str, Any]]:
    activations = finder.photo_vectors @ unit
    rows = closest(activations, _PHOTOS)
    photos = read_rows(results / files.PHOTOS, rows, ["recipe", "thumbnail"]).to_pydict()
    titles = read_rows(results / files.RECIPES, photos["recipe"], ["title"])["title"].to_pylist()
    for title, activation, jpeg in zip(titles, activations[rows], photos["thumbnail"], strict=True):
        photo = Image.open(io.BytesIO(jpeg))
        region = most_active_region(finder, photo, unit)
        ImageDraw.Draw(photo).rectangle(region, outline="yellow", width=3)
        # The report crops its pictures to squares, which would cut the outline.
        square = ImageOps.pad(photo, (max(photo.size),) * 2, color="white")
        yield {
            "kind": "photo",
            "text": title,
            "activation": activation,
            "region": region,
            "thumbnail": thumbnail(square),
        }


def _texts(finder: DishFinder, results: Path, unit: Float32s) -> Iterator[dict[str, Any]]:
    """The candidates come from the recipes that activate the unit most."""
    rows = closest(finder.recipe_vectors @ unit, _RECIPES)
    for kind, column, top in [
        ("ingredient", "ingredient_names", _INGREDIENTS),
        ("instruction", "instructions", _INSTRUCTIONS),
    ]:
        counts = Counter(
            text for texts in read_rows(results / files.RECIPES, rows, [column])[column].to_pylist() for text in texts
        )
        if candidates := [text for text, _ in counts.most_common(_CANDIDATES)]:
            activations = finder.embed_texts(candidates) @ unit
            for best in closest(activations, top):
                yield {"kind": kind, "text": candidates[best], "activation": activations[best]}
