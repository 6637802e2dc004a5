"""Scores every abstract and decides which are kept."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from veg2vec.arrays import Float64s
from veg2vec.config.relevance import RelevanceConfig
from veg2vec.errors import InputError
from veg2vec.lexicon.model import Lexicon
from veg2vec.progress import progress
from veg2vec.relevance.features import Features
from veg2vec.relevance.labels import DOUBTFUL, RELEVANT, held_out
from veg2vec.relevance.tuning import Examples, Tuned, probabilities, tune
from veg2vec.relevance.weak import gather_evidence, read_cues
from veg2vec.text.tokenized import FIRST_WORD, AnyText

COLUMNS = ["id", "pmid", "mesh", "retracted"]
WEAK, LABELS = "weak labels", "labels"


@dataclass(frozen=True)
class Filtered:
    """`models` holds the word model of the weak labels and, if there are true labels, the model tested on them."""

    scores: pd.DataFrame
    models: dict[str, Tuned]
    words: pd.DataFrame


def filter_abstracts(
    text: AnyText, abstracts: pa.Table, labels: pd.DataFrame, lexicon: Lexicon, config: RelevanceConfig
) -> Filtered:
    """`abstracts` has the `COLUMNS` of the documents in `text`. Labels of other abstracts are ignored."""
    if not text.counts[FIRST_WORD:].any():
        raise InputError("the corpus is empty: no source gave an abstract; check the 'sources' settings")
    evidence = gather_evidence(text, abstracts["mesh"], lexicon, read_cues(config.cues_path, lexicon))
    if config.classifier:
        scores, models, words = _classify(text, evidence, labels)
    else:
        scores, models, words = (
            np.ones(len(text)),
            {},
            pd.DataFrame({"word": pd.array([], "str"), "weight": []}),
        )
    table = abstracts.select(["id", "pmid"]).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
    table = table.assign(score=scores, relevant=scores >= config.threshold, names_plant=evidence["plants"] > 0)
    allowed = config.keep_retracted | ~abstracts["retracted"].to_numpy()
    return Filtered(table.assign(kept=table["relevant"] & table["names_plant"] & allowed), models, words)


def _classify(
    text: AnyText, evidence: pd.DataFrame, labels: pd.DataFrame
) -> tuple[Float64s, dict[str, Tuned], pd.DataFrame]:
    labels = labels.assign(row=pd.Index(text.ids).get_indexer(pd.Index(labels["id"])))
    labels = labels[labels["row"] >= 0].sort_values("row")
    features = Features(text, evidence, labelled=np.isin(np.arange(len(text)), labels["row"]))
    labels = labels[labels["label"] != DOUBTFUL]
    examples = features.examples(labels["row"].to_numpy(), (labels["label"] == RELEVANT).to_numpy())
    test = held_out(labels["id"])
    train = examples[~test]
    if not features.weak and not train.fills_folds:
        raise InputError(_too_few_examples(features.weak_labels, train))

    final = tune(train, examples[test], features.support)
    batches = progress(features.batches(), "Scoring")
    scores = np.concatenate([probabilities(final.model, batch) for batch in batches])
    models = {WEAK: features.weak} if features.weak else {}
    if len(examples):
        models[LABELS] = final
    return scores, models, features.word_weights(final.model)


def _too_few_examples(weak_labels: Float64s, train: Examples) -> str:
    relevant = np.sum(weak_labels == 1) + np.sum(train.relevant)
    irrelevant = np.sum(weak_labels == 0) + np.sum(~train.relevant)
    return (
        f"the corpus is too small or all of one class for the relevance classifier: of {len(weak_labels):,} "
        f"abstracts, {relevant:,} are clearly relevant and {irrelevant:,} clearly irrelevant, and it needs "
        "about 10 of each; add abstracts or labels or, if the whole corpus is on topic, set "
        "'relevance: {classifier: false}'"
    )
