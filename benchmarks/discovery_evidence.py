"""Accuracy of study designs and of the flag for negated or harmful wording, on model-labelled samples.

    python benchmarks/discovery_evidence.py RESULTS

RESULTS is a results folder of the real corpus. Both samples come from kept abstracts that name a food or compound
with an effect. They were labelled after the cues were written, and without sight of the cues' verdicts. Flagged
sentences are rare and were oversampled, which each sentence's weight undoes.
"""

import hashlib
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.stats import binomtest
from sklearn.metrics import accuracy_score, classification_report, precision_score, recall_score

from veg2vec.mentions.design import study_designs
from veg2vec.mentions.wording import is_negated
from veg2vec.text.sentences import sentence_texts

HERE = Path(__file__).parent


def abstracts_of(results: Path, labels: pd.DataFrame) -> pa.Table:
    return pq.read_table(results / "corpus/abstracts.parquet", filters=[("pmid", "in", set(labels["pmid"]))])


def score_designs(results: Path) -> None:
    labels = pd.read_csv(HERE / "discovery_designs.csv")
    abstracts = abstracts_of(results, labels)
    truth = labels.set_index("pmid")["design"][abstracts["pmid"].to_pylist()]
    found = study_designs(abstracts)
    right = binomtest(int((truth == found).sum()), len(truth))
    low, high = right.proportion_ci()
    print(f"Study design, {len(truth)} abstracts: accuracy {right.statistic:.3f} ({low:.2f} to {high:.2f})")
    print(classification_report(truth, found, zero_division=0))


def score_wording(results: Path) -> None:
    labels = pd.read_csv(HERE / "discovery_wording.csv", dtype={"sentence_sha256": str})
    abstracts = abstracts_of(results, labels)
    texts = {
        hashlib.sha256(sentence.encode()).hexdigest()[:8]: sentence
        for sentences in sentence_texts(abstracts["abstract"], abstracts["title"])
        for sentence in sentences
    }
    found = labels[labels["sentence_sha256"].isin(texts)]
    flags = is_negated([texts[digest] for digest in found["sentence_sha256"]])
    print(f"Wording, {len(found)} of {len(labels)} sentences, {found['negated'].sum()} negated or harmful:")
    for measure in (accuracy_score, precision_score, recall_score):
        print(f"  {measure.__name__} {measure(found['negated'], flags, sample_weight=found['weight']):.3f}")


if __name__ == "__main__":
    score_designs(Path(sys.argv[1]))
    score_wording(Path(sys.argv[1]))
