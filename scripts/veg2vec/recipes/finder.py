"""Queries: a photo finds recipes, a text finds photos, and both can be added and subtracted."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from PIL import Image
from safetensors.numpy import load_file

from veg2vec.arrays import Float32s, Int64s
from veg2vec.embeddings import unit_rows
from veg2vec.errors import InputError
from veg2vec.recipes import files
from veg2vec.recipes.siglip import Siglip, is_siglip
from veg2vec.recipes.storage import read_rows, read_vectors

if TYPE_CHECKING:
    from veg2vec.recipes.encoders import Encoders

_RECIPE_COLUMNS = ["id", "title", "ingredients", "instructions", "url"]


class DishFinder:
    """The default model and the collection in a results folder. Give `encoders` to embed many items at a time."""

    def __init__(self, results: Path, encoders: "Encoders | None" = None) -> None:
        self._results = results
        self._weights = load_file(results / files.MODEL)
        self._encoders = encoders or _quickest_to_load(results / files.ENCODERS)

    @cached_property
    def recipe_vectors(self) -> Float32s:
        return read_vectors(self._results / files.RECIPE_VECTORS)

    @cached_property
    def photo_vectors(self) -> Float32s:
        return read_vectors(self._results / files.PHOTO_VECTORS)

    def embed_photos(self, photos: Iterable[Image.Image]) -> Float32s:
        return self._project("photos", self._encoders.encode_photos(photos))

    def embed_texts(self, texts: Sequence[str]) -> Float32s:
        return self._project("texts", self._encoders.encode_texts(texts))

    def find(self, terms: Sequence[tuple[int, Image.Image | str]], top: int) -> pd.DataFrame:
        """The closest recipes if the first term is a photo, else the closest photos, each with its recipe."""
        total = np.sum([sign * self._embed(term) for sign, term in terms], axis=0)
        if np.linalg.norm(total) < 1e-3:
            raise InputError("the terms cancel each other out")
        wants_photos = isinstance(terms[0][1], str)
        candidates = self.photo_vectors if wants_photos else self.recipe_vectors
        scores = candidates @ unit_rows(total)
        rows = closest(scores, top)
        if wants_photos:
            return self.describe(self._owners[rows], rows, scores[rows])
        return self.describe(rows, self._first_photos[rows], scores[rows])

    def describe(self, recipes: Int64s, photos: Int64s, scores: Float32s) -> pd.DataFrame:
        """A row for each recipe and photo, given by their rows. A photo of -1 stands for none."""
        found = pd.DataFrame(read_rows(self._results / files.RECIPES, recipes, _RECIPE_COLUMNS).to_pydict())
        found.insert(0, "rank", np.arange(1, len(found) + 1))
        found.insert(3, "score", scores.astype(float))
        found.insert(4, "foods", read_rows(self._results / files.FOODS, recipes, ["foods"])["foods"].to_pylist())
        shown = read_rows(self._results / files.PHOTOS, photos, ["path", "thumbnail"])
        return found.assign(photo=shown["path"].to_pylist(), thumbnail=shown["thumbnail"].to_pylist())

    def _project(self, side: str, features: Float32s) -> Float32s:
        """What a side of `ContrastiveModel` computes, without PyTorch."""
        centred = unit_rows(unit_rows(features) - self._weights[f"{side}.centring.mean"])
        mapped = centred @ self._weights[f"{side}.linear.weight"].T
        return unit_rows(mapped + centred if self._encoders.aligned else mapped)

    def _embed(self, term: Image.Image | str) -> Float32s:
        vector: Float32s = (self.embed_texts([term]) if isinstance(term, str) else self.embed_photos([term]))[0]
        return vector

    @cached_property
    def _owners(self) -> Int64s:
        return np.asarray(pq.ParquetFile(self._results / files.PHOTOS).read(["recipe"])["recipe"])

    @cached_property
    def _first_photos(self) -> Int64s:
        firsts = np.full(len(self.recipe_vectors), -1)
        recipes, photos = np.unique(self._owners, return_index=True)
        firsts[recipes] = photos
        return firsts


def _quickest_to_load(folder: Path) -> "Siglip | Encoders":
    if is_siglip(folder / "backbone"):
        return Siglip(folder / "backbone")
    from veg2vec.recipes.encoders import Encoders

    return Encoders(folder)


def closest(scores: Float32s, top: int) -> Int64s:
    """The positions of the highest scores, the highest first."""
    best = np.argpartition(-scores, min(top, len(scores)) - 1)[:top]
    return best[np.argsort(-scores[best], kind="stable")]
