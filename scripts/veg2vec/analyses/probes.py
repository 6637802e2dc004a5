"""Whether the vectors predict a food's CBM count, alkalinity and group better than simple baselines do."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import sem
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from veg2vec.analyses.tables import stacked
from veg2vec.analyses.vocabulary import Vocabulary
from veg2vec.arrays import Float32s, Float64s
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.references.facts import References

FOLDS = 5
FEWEST_FOODS = 20
VECTOR_MODELS = ("linear", "SVM", "network")
_NETWORK = {"hidden_layer_sizes": (32,), "solver": "lbfgs", "max_iter": 100}


def probe_vectors(results: Path, config: AnalysesConfig) -> dict[str, pd.DataFrame]:
    vocabulary = Vocabulary(SelectedModel(results), config.rare_below)
    names = vocabulary.of_kind("food")
    foods = References.load(results / "references").foods.set_index("food").loc[names]
    foods["count"] = vocabulary.names.groupby("term")["count"].sum().loc[names]
    vectors = vocabulary.term_vectors(names)
    probes = [
        pd.DataFrame(probe(foods, vectors, target, config.seed)) for target in ("cbm_count", "alkalinity", "group")
    ]
    return {"probes": stacked("probes", probes)}


def probe(foods: pd.DataFrame, vectors: Float32s, target: str, seed: int) -> Iterator[dict[str, object]]:
    """A row per model, or none if there is too little to learn from. A genus never straddles two folds.

    Amounts are predicted as ranks, because a few dried herbs and seeds dwarf every other food's acid load.
    """
    known = foods[target].notna().to_numpy()
    foods, vectors = foods[known], vectors[known]
    genera = foods["genus"].fillna(foods.index.to_series())
    if len(foods) < FEWEST_FOODS or genera.nunique() < FOLDS:
        return
    is_group = target == "group"
    ranks = foods[target].rank(method="dense" if is_group else "average").to_numpy(np.float64)
    folds = list(GroupKFold(FOLDS, shuffle=True, random_state=seed).split(vectors, groups=genera))
    if any(len(set(ranks[training])) < 2 for training, _ in folds):
        return
    truth: Float64s = np.asarray(ranks if is_group else (ranks - ranks.mean()) / ranks.std(), np.float64)

    frequency = np.log(foods[["count"]].to_numpy(float))
    features = {"frequency only": frequency, "constant": frequency}
    features |= {"group only": pd.get_dummies(foods["group"], dummy_na=True).to_numpy(float)}
    for name, model in (_classifiers(seed) if is_group else _regressors(seed)).items():
        with warnings.catch_warnings():
            # The network stops early on purpose, and most groups of a small corpus have one or two foods.
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            predicted = cross_val_predict(model, features.get(name, vectors), truth, cv=folds)
        score = accuracy_score if is_group else _variance_explained
        yield {
            "target": target,
            "model": name,
            "metric": "accuracy" if is_group else "R²",
            "foods": len(foods),
            "score": score(truth, predicted),
            "standard_error": sem([score(truth[held_out], predicted[held_out]) for _, held_out in folds]),
        }


def _variance_explained(truth: Float64s, predicted: Float64s) -> float:
    """R² about the mean of all foods, which is zero, so that a fold's score compares with the whole's."""
    return float(1 - np.sum((predicted - truth) ** 2) / max(np.sum(truth**2), 1e-12))


def _regressors(seed: int) -> dict[str, BaseEstimator]:
    ridge = make_pipeline(StandardScaler(), RidgeCV(np.logspace(-1, 5, 13)))
    return {
        "linear": ridge,
        "SVM": make_pipeline(StandardScaler(), SVR()),
        "network": make_pipeline(StandardScaler(), MLPRegressor(alpha=30, random_state=seed, **_NETWORK)),
        "frequency only": ridge,
        "group only": ridge,
        "constant": DummyRegressor(),
    }


def _classifiers(seed: int) -> dict[str, BaseEstimator]:
    return {
        "linear": make_pipeline(StandardScaler(), LogisticRegression(C=0.1)),
        "SVM": make_pipeline(StandardScaler(), SVC()),
        "network": make_pipeline(StandardScaler(), MLPClassifier(alpha=3, random_state=seed, **_NETWORK)),
        "frequency only": make_pipeline(StandardScaler(), LogisticRegression()),
        "constant": DummyClassifier(),
    }
