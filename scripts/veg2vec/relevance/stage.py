"""The relevance stage as a job, and the tables that it leaves."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

from veg2vec.config.relevance import RelevanceConfig
from veg2vec.errors import InputError
from veg2vec.lexicon.model import Lexicon
from veg2vec.relevance.filtering import COLUMNS, LABELS, Filtered, filter_abstracts
from veg2vec.relevance.labels import read_labels
from veg2vec.text.stored import StoredText

_TRIAL = {"basis": "str", "split": "str", "C": "float", "chosen": "bool"}
_PREDICTIONS = {"id": "str", **_TRIAL, "label": "bool", "score": "float"}
_METRICS = {
    **_TRIAL,
    "examples": "int",
    "precision": "float",
    "recall": "float",
    "f1": "float",
    "auc": "float",
}

logger = logging.getLogger(__name__)


def run_relevance(corpus: Path, text: Path, lexicon: Path, config: RelevanceConfig, folder: Path) -> None:
    abstracts = pq.read_table(corpus, columns=COLUMNS)
    labels = read_labels(map(Path, config.labels), abstracts.select(["id", "pmid"]).to_pandas())
    filtered = filter_abstracts(StoredText(text), abstracts, labels, Lexicon.load(lexicon), config)
    _check_some_are_kept(filtered.scores)
    predictions = _predictions(filtered)
    metrics = _metrics(predictions, config.threshold)
    tables = {
        "scores": filtered.scores,
        "labels": labels,
        "metrics": metrics,
        "predictions": predictions[predictions["chosen"]].drop(columns=["C", "chosen"]),
        "words": filtered.words,
    }
    for name, table in tables.items():
        table.to_parquet(folder / f"{name}.parquet", index=False)
    _log_outcome(filtered, labels, metrics)


def _check_some_are_kept(scores: pd.DataFrame) -> None:
    if not scores["names_plant"].any():
        raise InputError("no abstract names a food or a plant compound of the lexicon; add yours under 'lexicon'")
    if not scores["kept"].any():
        raise InputError(
            "no abstract is kept: each that names a plant is retracted or scores below relevance.threshold"
        )


def _predictions(filtered: Filtered) -> pd.DataFrame:
    tables = [pd.DataFrame(columns=list(_PREDICTIONS))]
    for basis, tuned in filtered.models.items():
        ids = filtered.scores["id"].iloc[tuned.predictions["row"]].to_numpy()
        tables.append(tuned.predictions.assign(id=ids, basis=basis, chosen=tuned.predictions["C"] == tuned.model.C))
    return pd.concat(tables)[list(_PREDICTIONS)].astype(_PREDICTIONS)


def _metrics(predictions: pd.DataFrame, threshold: float) -> pd.DataFrame:
    rows = []
    for trial, held_out in predictions.groupby(list(_TRIAL), sort=False):
        label, score = held_out["label"], held_out["score"]
        *rates, _ = precision_recall_fscore_support(label, score >= threshold, average="binary", zero_division=np.nan)
        rows.append((*trial, len(label), *rates, roc_auc_score(label, score) if label.nunique() == 2 else np.nan))
    return pd.DataFrame(rows, columns=list(_METRICS)).astype(_METRICS)


def _log_outcome(filtered: Filtered, labels: pd.DataFrame, metrics: pd.DataFrame) -> None:
    if not filtered.models:
        logger.info("The classifier is off, so every abstract counts as relevant.")
    elif LABELS not in filtered.models:
        logger.info("With no labels, the classifier learned from weak labels (MeSH, the lexicon and cue words).")
    else:
        counts = ", ".join(f"{count} {label}" for label, count in labels["label"].value_counts().items())
        logger.info("The classifier learned from %s (%s).", " and ".join(filtered.models), counts)
        measured = metrics[metrics["chosen"] & (metrics["basis"] == LABELS)]
        for split, examples, f1 in measured[["split", "examples", "f1"]].to_numpy():
            logger.info("F1 on %d labels, %s: %.3f", examples, split, f1)
        if "cross-validation" not in set(measured["split"]):
            logger.warning("The labels are too few, or all of one class, to tune on; add some with 'veg2vec label'.")
    logger.info("Kept %s of %s abstracts.", f"{filtered.scores['kept'].sum():,}", f"{len(filtered.scores):,}")
