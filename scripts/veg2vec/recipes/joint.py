"""What the joint embeddings share: how they are trained, applied and scored."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

from veg2vec.arrays import Float32s, Int64s
from veg2vec.embeddings import unit_rows
from veg2vec.neural.training import fit
from veg2vec.recipes.pairs import Pairs, Split
from veg2vec.recipes.retrieval import DRAW_SIZE, score_retrieval, validation_score

RecipeInputs = NDArray[Any]
"""A row per recipe, in whatever form the model reads: features, or the recipe's number."""

_ROWS_AT_ONCE = 1024


class JointModel(torch.nn.Module, ABC):
    """Two maps into one space, where a photo lies close to its recipe."""

    learning_rate: float
    weight_decay = 0.0
    batch_size: int

    @abstractmethod
    def map_photos(self, features: Float32s) -> torch.Tensor: ...

    @abstractmethod
    def map_recipes(self, inputs: RecipeInputs) -> torch.Tensor: ...

    @abstractmethod
    def loss(self, features: Float32s, inputs: RecipeInputs) -> torch.Tensor:
        """For a batch in which photo `i` shows recipe `i`."""

    @abstractmethod
    def start_from(self, features: Float32s, inputs: RecipeInputs) -> None:
        """Take what is not learned by descent, such as means, from the training pairs."""

    def photo_vectors(self, features: Float32s) -> Float32s:
        return _unit_vectors(self.map_photos, features)

    def recipe_vectors(self, inputs: RecipeInputs) -> Float32s:
        return _unit_vectors(self.map_recipes, inputs)

    def learn(self, features: Float32s, inputs: RecipeInputs, split: Split, epochs: int, seed: int) -> None:
        """Train on the training pairs, and keep the epoch that does best on the validation pairs."""
        rng = np.random.default_rng(seed)
        train, val = split.train, split.val.head(DRAW_SIZE)
        self.start_from(features[train.photos], inputs[train.recipes])

        def batch_loss(batch: Int64s) -> torch.Tensor:
            return self.loss(features[train.draw_photos(batch, rng)], inputs[train.recipes[batch]])

        fit(
            self,
            batch_loss,
            len(train),
            epochs=epochs,
            batch_size=self.batch_size,
            learning_rate=self.learning_rate,
            weight_decay=self.weight_decay,
            seed=seed,
            validate=lambda: validation_score(*self._pair_vectors(features, inputs, val)),
        )

    def score(self, method: str, features: Float32s, inputs: RecipeInputs, pairs: Pairs, seed: int) -> pd.DataFrame:
        """Retrieval among these pairs, each with its first photo."""
        return score_retrieval(method, *self._pair_vectors(features, inputs, pairs), seed)

    def _pair_vectors(self, features: Float32s, inputs: RecipeInputs, pairs: Pairs) -> tuple[Float32s, Float32s]:
        return self.photo_vectors(features[pairs.photos]), self.recipe_vectors(inputs[pairs.recipes])


class Centring(torch.nn.Module):
    """Features as unit vectors around the training mean, which takes away what all photos or texts share."""

    mean: torch.Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(size))

    def centre_on(self, features: Float32s) -> None:
        self.mean.copy_(torch.from_numpy(unit_rows(features).mean(axis=0)))

    def forward(self, features: Float32s) -> torch.Tensor:
        return torch.nn.functional.normalize(self.mean.new_tensor(unit_rows(features)) - self.mean)


def _unit_vectors(mapping: Callable[[Any], torch.Tensor], rows: NDArray[Any]) -> Float32s:
    batches = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
    with torch.no_grad():
        return np.concatenate([unit_rows(mapping(batch).cpu().numpy()) for batch in batches])
