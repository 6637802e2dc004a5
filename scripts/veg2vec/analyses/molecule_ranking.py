"""Scores every food for every molecule, learning from the corpus alone.

The abstracts are split in two at random. A logistic regression learns to tell, from one half and the
vectors, which foods the other half names with which molecules. No table of contents takes part.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from veg2vec.analyses.literature import Literature
from veg2vec.analyses.vocabulary import Vocabulary
from veg2vec.arrays import Bools, Float32s, Float64s

_FEWEST_LINKS = 50


def score_foods(
    vocabulary: Vocabulary, literature: Literature, molecules: Sequence[str], seed: int
) -> pd.DataFrame:
    """Molecules by foods. The model learns from the lexicon's compounds, so others alter no score."""
    foods, compounds = vocabulary.of_kind("food"), vocabulary.of_kind("compound")
    rows = [*compounds, *sorted(set(molecules) - set(compounds))]
    if not foods or not rows:
        return pd.DataFrame(0.0, index=rows, columns=foods)
    evidence = _Evidence(vocabulary, literature, rows, len(compounds))
    half = np.random.default_rng(seed).random(literature.size) < 0.5
    examples = np.concatenate([evidence.features(side)[: len(compounds)] for side in (half, ~half)])
    linked = np.concatenate([literature.co_mentions(compounds, foods, side) for side in (~half, half)]) > 0
    features = evidence.features(None)
    width = features.shape[-1]
    if min(linked.sum(), (~linked).sum()) < _FEWEST_LINKS:
        # Too little to learn weights from, so every kind of evidence counts alike.
        scores = expit(StandardScaler().fit_transform(features.reshape(-1, width)).mean(axis=1))
    else:
        scaler = StandardScaler().fit(examples.reshape(-1, width))
        model = LogisticRegression(max_iter=500).fit(
            scaler.transform(examples.reshape(-1, width)), linked.ravel()
        )
        scores = model.predict_proba(scaler.transform(features.reshape(-1, width)))[:, 1]
    return pd.DataFrame(scores.reshape(len(rows), len(foods)), index=rows, columns=foods)


class _Evidence:
    """What speaks for each pair. The first `compounds` molecules are the lexicon's."""

    def __init__(
        self, vocabulary: Vocabulary, literature: Literature, molecules: list[str], compounds: int
    ) -> None:
        self._literature, self._molecules, self._compounds = literature, molecules, compounds
        self._foods = vocabulary.of_kind("food")
        foods, vectors = vocabulary.term_vectors(self._foods), vocabulary.term_vectors(molecules)
        self._cosines = _standardised(vectors @ foods.T)
        self._similar_foods = _neighbour_weights(foods, foods)
        self._similar_molecules = _neighbour_weights(vectors, vectors[:compounds])
        families = vocabulary.model.lexicon.concepts.set_index("concept").loc[self._foods, "family"]
        codes = pd.factorize(families)[0]
        related = (codes[:, None] == codes) & (codes >= 0) & ~np.eye(len(codes), dtype=bool)
        self._relatives = related / (related.sum(axis=1, keepdims=True) + 1)

    def features(self, chosen: Bools | None) -> Float64s:
        """Molecules by foods by features, from the chosen abstracts."""
        literature, molecules, foods = self._literature, self._molecules, self._foods
        together = np.log1p(literature.co_mentions(molecules, foods, chosen))
        of_compounds = together[: self._compounds]
        columns = [
            together,
            np.log1p(literature.co_mentions(molecules, foods, chosen, sentences=True)),
            self._cosines,
            np.sqrt(together @ self._similar_foods.T),
            np.sqrt(together @ self._relatives.T),
            np.sqrt(self._similar_molecules @ of_compounds),
            np.log1p(np.count_nonzero(of_compounds, axis=0)),
            np.log1p(literature.abstracts(foods, chosen)),
            np.log1p(np.count_nonzero(together, axis=1))[:, None],
        ]
        return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float64)


def _standardised(rows: Float32s) -> Float32s:
    return np.asarray((rows - rows.mean(axis=1, keepdims=True)) / (rows.std(axis=1, keepdims=True) + 1e-9))


def _neighbour_weights(vectors: Float32s, others: Float32s) -> Float64s:
    """Rows that sum to 1 and favour each vector's nearest others. `others` begins like `vectors`."""
    if len(others) < 2:
        return np.zeros((len(vectors), len(others)))
    # In standard deviations, so that the weights are as sharp for one model as for another.
    nearness = 2 * _standardised(vectors @ others.T).astype(np.float64)
    np.fill_diagonal(nearness, -np.inf)
    return np.asarray(softmax(nearness, axis=1))
