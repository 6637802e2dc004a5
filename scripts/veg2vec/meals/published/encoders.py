"""The two convolutional encoders, learned from which foods a meal holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from veg2vec.arrays import Float32s, Int64s
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.spans import LabelledMeal, LoggedMeal, Words
from veg2vec.neural.training import choose_device, fit
from veg2vec.neural.weights import load_weights, read_settings, save_weights

_DIMENSIONS, _FILTERS, _WIDTH = 50, 64, 3
_DROPOUT = 0.1
_PADDING, _UNKNOWN = 0, 1
_MEAL, _SPAN = 0, 1
_BATCH = 64
_LEARNING_RATE = 0.01
_DESCRIPTION_WORDS = 20
_TRAINING_WORDS = 48


class _Convolution(nn.Module):
    def __init__(self, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _DIMENSIONS, _PADDING)
        nn.init.normal_(self.embedding.weight[_PADDING + 1 :], std=0.1)
        self.filters = nn.Conv1d(_DIMENSIONS, _FILTERS, _WIDTH, padding="same")

    def forward(self, words: torch.Tensor) -> torch.Tensor:
        """Texts by positions by filters."""
        features: torch.Tensor = self.filters(self.embedding(words).mT).mT
        return features


class Encoders(nn.Module):
    """A unit vector for each position of a meal, and one for each food."""

    def __init__(self, vocabulary: list[str]) -> None:
        super().__init__()
        self._ids = {word: number for number, word in enumerate(vocabulary, _UNKNOWN + 1)}
        self.meal = _Convolution(len(vocabulary) + 2)
        self.food = _Convolution(len(vocabulary) + 2)
        self.log_scale = nn.Parameter(torch.tensor([3.0, 3.0]))
        self.threshold = nn.Parameter(torch.tensor([0.0, 0.5]))

    @classmethod
    def untrained(cls, meals: Sequence[LoggedMeal], catalogue: Catalogue) -> Self:
        used = Counter(chain(*(meal.words for meal in meals)))
        return cls(sorted({*catalogue.foods_with, *(word for word, count in used.items() if count > 1)}))

    @classmethod
    def load(cls, path: Path) -> Self:
        encoders = cls(read_settings(path)["vocabulary"])
        load_weights(encoders, path)
        return encoders.to(choose_device())

    def save(self, path: Path, **settings: float) -> None:
        save_weights(self, path, {"vocabulary": list(self._ids), **settings})

    def learn(
        self,
        meals: Sequence[LoggedMeal],
        catalogue: Catalogue,
        epochs: int,
        seed: int,
        decoded: Sequence[LabelledMeal] = (),
    ) -> None:
        """Tell each meal's foods from the others of its batch, and likewise each `decoded` span's food."""
        texts = self._numbered([meal.words[:_TRAINING_WORDS] for meal in meals])
        descriptions = self._descriptions(catalogue)

        def loss(batch: Int64s) -> torch.Tensor:
            foods = np.unique(np.concatenate([meals[number].foods for number in batch]))
            vectors = self._foods(descriptions[foods])
            lengths = texts[batch].count_nonzero(dim=1)
            positions = self._positions(texts[batch, : int(lengths.max())])
            means = positions.sum(dim=1) / lengths[:, None]
            total = self._mismatch(means @ vectors.T, [meals[number].foods for number in batch], foods, _MEAL)
            spans = [
                (row, start, end, food)
                for row, number in enumerate(batch if decoded else ())
                for (start, end), food in zip(decoded[number].extents, decoded[number].foods, strict=True)
                if end <= _TRAINING_WORDS
            ]
            if spans:
                rows, starts, ends, named = torch.tensor(spans, device=texts.device).T
                sums = functional.pad(positions.cumsum(dim=1), (0, 0, 1, 0))
                means = (sums[rows, ends] - sums[rows, starts]) / (ends - starts)[:, None]
                total += self._mismatch(means @ vectors.T, named[:, None].tolist(), foods, _SPAN)
            return total

        fit(self, loss, len(meals), epochs=epochs, batch_size=_BATCH, learning_rate=_LEARNING_RATE, seed=seed)

    def _mismatch(
        self, scores: torch.Tensor, held: Sequence[Sequence[int]], foods: Int64s, pooling: int
    ) -> torch.Tensor:
        """Match or not, through a sigmoid. A mean over a whole meal is diluted, so it has its own scale."""
        matches = torch.zeros_like(scores)
        rows = np.repeat(np.arange(len(held)), [len(own) for own in held])
        matches[rows, np.searchsorted(foods, np.concatenate(held))] = 1
        logits = self.log_scale[pooling].exp() * (scores - self.threshold[pooling])
        return functional.binary_cross_entropy_with_logits(logits, matches, pos_weight=matches.mean() ** -0.5)

    @torch.no_grad()
    def food_vectors(self, catalogue: Catalogue) -> Float32s:
        blocks = self._descriptions(catalogue).split(1024)
        return torch.cat([self._foods(block) for block in blocks]).cpu().numpy()

    def position_vectors(self, meals: Sequence[Words]) -> Iterator[Float32s]:
        for start in range(0, len(meals), _BATCH):
            batch = meals[start : start + _BATCH]
            with torch.no_grad():
                vectors = self._positions(self._numbered(batch)).cpu().numpy()
            yield from (positions[: len(words)] for positions, words in zip(vectors, batch, strict=True))

    def _positions(self, words: torch.Tensor) -> torch.Tensor:
        return functional.normalize(self.meal(words), dim=2) * (words != _PADDING)[..., None]

    def _foods(self, words: torch.Tensor) -> torch.Tensor:
        pooled = self.food(words).masked_fill((words == _PADDING)[..., None], -1e4).max(dim=1).values
        return functional.normalize(functional.dropout(pooled, _DROPOUT, self.training), dim=1)

    def _descriptions(self, catalogue: Catalogue) -> torch.Tensor:
        return self._numbered([food.words[:_DESCRIPTION_WORDS] for food in catalogue.descriptions])

    def _numbered(self, texts: Sequence[Words]) -> torch.Tensor:
        numbers = np.full((len(texts), max(1, *map(len, texts))), _PADDING)
        for row, words in zip(numbers, texts, strict=True):
            row[: len(words)] = [self._ids.get(word, _UNKNOWN) for word in words]
        return torch.from_numpy(numbers).to(self.threshold.device)
