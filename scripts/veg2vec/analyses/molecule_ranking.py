"""Scores every food for every molecule, learning from the corpus alone.

The abstracts are split in two at random. A logistic regression learns to tell, from the counts in one half, which
foods the other half names in one sentence with which molecules. Its score and the cosine then count alike. The
cosine stays out of the regression, because the vectors have seen both halves and would be rewarded for remembering.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from veg2vec.analyses.literature import Literature
from veg2vec.analyses.vocabulary import Vocabulary
from veg2vec.arrays import Bools, Float32s, Float64s

_FEWEST_LINKS = 50


def score_foods(vocabulary: Vocabulary, literature: Literature, molecules: Sequence[str], seed: int) -> pd.DataFrame:
    """Molecules by foods. The model learns from the lexicon's compounds, so others alter no score."""
    foods, compounds = vocabulary.of_kind("food"), vocabulary.of_kind("compound")
    rows = [*compounds, *sorted(set(molecules) - set(compounds))]
    if not foods or not rows:
        return pd.DataFrame(0.0, index=rows, columns=foods)
    evidence = _Evidence(vocabulary, literature, rows, len(compounds))
    half = np.random.default_rng(seed).random(literature.size) < 0.5
    linked = np.concatenate(
        [literature.co_mentions(compounds, foods, side, sentences=True) > 0 for side in (~half, half)]
    )
    features = np.concatenate(evidence.features(None))
    if min(linked.sum(), (~linked).sum()) < _FEWEST_LINKS:
        # Too little to learn weights from, so every kind of evidence counts alike.
        scores = StandardScaler().fit_transform(features).mean(axis=1)
    else:
        examples = np.concatenate([evidence.features(side)[: len(compounds)] for side in (half, ~half)])
        scores = _fit(examples, linked).decision_function(features)
    combined = (_standardised(scores.reshape(len(rows), len(foods))) + _standardised(evidence.cosines)) / 2
    return pd.DataFrame(combined, index=rows, columns=foods)


def _fit(examples: Float64s, linked: Bools) -> Pipeline:
    """Every molecule's links weigh the same in all, or "flavonoid" and "iron" would drown out the rest."""
    links = linked.sum(axis=1)
    weights = np.repeat(links[links > 0].mean() / links[links > 0], linked.shape[1])
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
    return model.fit(
        np.concatenate(examples[links > 0]),
        linked[links > 0].ravel(),
        logisticregression__sample_weight=weights,
    )


class _Evidence:
    """What speaks for each pair. The first `compounds` molecules are the lexicon's."""

    def __init__(self, vocabulary: Vocabulary, literature: Literature, molecules: list[str], compounds: int) -> None:
        self._literature, self._molecules, self._compounds = literature, molecules, compounds
        self._foods = vocabulary.of_kind("food")
        foods, vectors = vocabulary.term_vectors(self._foods), vocabulary.term_vectors(molecules)
        concepts = vocabulary.model.lexicon.concepts.set_index("concept")
        self._kindred_foods = [
            _neighbour_weights(foods, foods),
            *(_peer_weights(concepts.loc[self._foods, column]) for column in ("family", "group")),
        ]
        self._kindred_molecules = [
            _neighbour_weights(vectors, vectors[:compounds]),
            _peer_weights(concepts["group"].reindex(molecules))[:, :compounds],
        ]
        self.cosines = vectors @ foods.T

    def features(self, chosen: Bools | None) -> Float64s:
        """Molecules by foods by features, from the chosen abstracts."""
        literature, molecules, foods = self._literature, self._molecules, self._foods
        together = np.log1p(literature.co_mentions(molecules, foods, chosen))
        of_compounds = together[: self._compounds]
        columns = [
            together,
            np.log1p(literature.co_mentions(molecules, foods, chosen, sentences=True)),
            *(np.sqrt(together @ weights.T) for weights in self._kindred_foods),
            *(np.sqrt(weights @ of_compounds) for weights in self._kindred_molecules),
            np.log1p(np.count_nonzero(of_compounds, axis=0)),
            np.log1p(literature.abstracts(foods, chosen)),
            np.log1p(np.count_nonzero(together, axis=1))[:, None],
        ]
        return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float64)


def _peer_weights(labels: "pd.Series[str]") -> Float64s:
    """Rows that average over the others with the same label, shrunk towards zero where those are few."""
    codes = pd.factorize(labels)[0]
    peers = (codes[:, None] == codes) & (codes >= 0) & ~np.eye(len(codes), dtype=bool)
    return np.asarray(peers / (peers.sum(axis=1, keepdims=True) + 1))


def _standardised(rows: Float32s | Float64s) -> Float64s:
    return np.asarray((rows - rows.mean(axis=1, keepdims=True)) / (rows.std(axis=1, keepdims=True) + 1e-9), np.float64)


def _neighbour_weights(vectors: Float32s, others: Float32s) -> Float64s:
    """Rows that sum to 1 and favour each vector's nearest others. `others` begins like `vectors`."""
    if len(others) < 2:
        return np.zeros((len(vectors), len(others)))
    # In standard deviations, so that the weights are as sharp for one model as for another.
    nearness = 2 * _standardised(vectors @ others.T)
    np.fill_diagonal(nearness, -np.inf)
    return np.asarray(softmax(nearness, axis=1))
