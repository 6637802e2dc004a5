"""word2vec vectors for the words of recipes, and the recipes as sequences of them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s
from veg2vec.config.embeddings import ModelSpec
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.errors import InputError
from veg2vec.models.training import train
from veg2vec.recipes.baselines.sequences import Sequences
from veg2vec.text.tokenized import TokenizedText, offsets_of
from veg2vec.words import MARKERS, split_words


def train_words(recipes: Path, size: int, seed: int, threads: int) -> Embeddings:
    """Skip-gram vectors from the ingredient names and instructions of the training recipes."""
    table = pq.read_table(recipes, columns=["ingredient_names", "instructions"], filters=[("partition", "=", "train")])
    documents = (
        _words(" ".join(recipe["ingredient_names"] + recipe["instructions"]))
        for batch in table.to_batches()
        for recipe in batch.to_pylist()
    )
    spec = ModelSpec(
        vector_size=size,
        window=10,
        negative=5,
        sample=1e-3,
        min_count=3,
        epochs=10,
        seed=seed,
        threads=threads,
    )
    try:
        return train(TokenizedText.from_words(documents), spec)
    except InputError as error:
        remedy = "set recipes.baselines.enabled to false"
        raise InputError(f"the recipes have too little text to train word vectors on; {remedy}") from error


@dataclass(frozen=True)
class RecipeWords:
    """`ingredients` and `instructions` list, for each recipe, rows of `name_vectors` and of `steps`."""

    word_vectors: Float32s
    name_vectors: Float32s
    ingredients: Sequences
    steps: Sequences
    instructions: Sequences

    @classmethod
    def load(cls, recipes: Path, embeddings: Embeddings) -> Self:
        vectors = _standardised(embeddings.vectors)
        table = pq.ParquetFile(recipes).read(["ingredient_names", "instructions"])

        def known_words(text: str) -> list[int]:
            return [embeddings.index[word] for word in _words(text) if word in embeddings.index]

        names: dict[str, int] = {}
        ingredients = Sequences.of(
            [names.setdefault(name, len(names)) for name in listed.as_py()] for listed in table["ingredient_names"]
        )
        steps = Sequences.of(known_words(step) for listed in table["instructions"] for step in listed.as_py())
        step_counts = np.array([len(listed) for listed in table["instructions"]], np.int64)
        return cls(
            word_vectors=vectors,
            name_vectors=Sequences.of(map(known_words, names)).means(vectors),
            ingredients=ingredients,
            steps=steps,
            instructions=Sequences(np.arange(len(steps)), offsets_of(step_counts)),
        )

    def mean_vectors(self) -> Float32s:
        """Each recipe's mean ingredient vector beside its mean instruction vector."""
        step_vectors = self.steps.means(self.word_vectors)
        return np.hstack([self.ingredients.means(self.name_vectors), self.instructions.means(step_vectors)])


def _words(text: str) -> list[str]:
    return [word for word in split_words(text) if word not in MARKERS]


def _standardised(vectors: Float32s) -> Float32s:
    """Centred, with values of about 1, which is the scale that an LSTM's initial weights expect."""
    return unit_rows(vectors - vectors.mean(axis=0)) * np.float32(np.sqrt(vectors.shape[1]))
