"""Logistic regression, with its regularisation chosen by cross-validation."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold

from veg2vec.arrays import Bools, Float64s, Int64s

FOLDS = 5
GRID = (0.3, 1.0, 3.0, 10.0, 30.0)
UNTUNED = 10.0


@dataclass(frozen=True)
class Examples:
    """Labelled abstracts; `rows` are their places in the corpus."""

    rows: Int64s
    features: sparse.csr_array
    relevant: Bools
    weights: Float64s

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Bools | Int64s) -> Self:
        return type(self)(self.rows[chosen], self.features[chosen], self.relevant[chosen], self.weights[chosen])

    def __add__(self, other: Self) -> Self:
        return type(self)(
            np.concatenate([self.rows, other.rows]),
            sparse.vstack([self.features, other.features], format="csr"),
            np.concatenate([self.relevant, other.relevant]),
            np.concatenate([self.weights, other.weights]),
        )

    @property
    def fills_folds(self) -> bool:
        return bool(np.bincount(self.relevant, minlength=2).min() >= FOLDS)


@dataclass(frozen=True)
class Tuned:
    """`predictions` has the `row`, `split`, `C`, `label` and `score` of each held-out example."""

    model: LogisticRegression
    predictions: pd.DataFrame


def fit(examples: Examples, c: float = UNTUNED) -> LogisticRegression:
    # With far more words than abstracts, the dual problem is the quick one.
    model = LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.05, max_iter=10_000, random_state=0)
    return model.fit(examples.features, examples.relevant, sample_weight=examples.weights)


def probabilities(model: LogisticRegression, features: sparse.csr_array) -> Float64s:
    return np.asarray(model.predict_proba(features)[:, 1]) if features.shape[0] else np.zeros(0)


def tune(train: Examples, test: Examples, support: Examples, slack: float = 0) -> Tuned:
    """Take the smallest C within `slack` of the best F1. `support` joins every fit and is never scored."""
    c, predictions = UNTUNED, []
    if train.fills_folds:
        trials = {c: _out_of_fold(train, support, c) for c in GRID}
        f1 = {c: f1_score(train.relevant, scores >= 0.5) for c, scores in trials.items()}
        c = min(c for c in GRID if f1[c] >= max(f1.values()) - slack)
        predictions = [_table(train, "cross-validation", *trial) for trial in trials.items()]
    model = fit(train + support, c)
    return Tuned(model, pd.concat([*predictions, _table(test, "test", c, probabilities(model, test.features))]))


def _out_of_fold(train: Examples, support: Examples, c: float) -> Float64s:
    scores = np.zeros(len(train))
    for seen, unseen in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(train.rows, train.relevant):
        scores[unseen] = probabilities(fit(train[seen] + support, c), train.features[unseen])
    return scores


def _table(examples: Examples, split: str, c: float, scores: Float64s) -> pd.DataFrame:
    return pd.DataFrame({"row": examples.rows, "split": split, "C": c, "label": examples.relevant, "score": scores})
