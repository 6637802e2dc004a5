"""Replays the real-corpus labels in the order of `veg2vec label` and in random order.

Usage: VEG2VEC_DATA=... python benchmarks/labelling.py RESULTS, where RESULTS is a run of real_corpus.yaml.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold

from veg2vec.config.relevance import BUILTIN_CUES
from veg2vec.labelling.order import Order
from veg2vec.lexicon.model import Lexicon
from veg2vec.relevance.features import Features
from veg2vec.relevance.labels import DOUBTFUL, RELEVANT, held_out, read_labels
from veg2vec.relevance.tuning import fit
from veg2vec.relevance.weak import gather_evidence, read_cues
from veg2vec.text.tokenized import TokenizedText

BUDGETS = (20, 40, 80, 160, 320, 640)
SHUFFLES = 3


def replay(features: Features, pool: pd.DataFrame) -> pd.DataFrame:
    order = Order(features, pool["row"].to_numpy(), held_out(pool["id"]))
    given: dict[int, str] = {}
    while len(given) < len(pool) // 2:
        place = next(order.upcoming(given))
        given[place] = pool["label"].iloc[place]
    return pool.iloc[list(given)]


def simulate(features: Features, labels: pd.DataFrame) -> pd.DataFrame:
    """Every label counts against the budget, doubtful and test ones too. The unseen fold gives the F1."""
    examples = features.examples(labels["row"].to_numpy(), (labels["label"] == RELEVANT).to_numpy())
    decided = (labels["label"] != DOUBTFUL).to_numpy()
    trains = decided & ~held_out(labels["id"])
    verdicts = []
    for seed in range(SHUFFLES):
        for seen, unseen in StratifiedKFold(5, shuffle=True, random_state=seed).split(labels, labels["label"]):
            pool, test = (
                labels.iloc[seen].sample(frac=1, random_state=seed),
                examples[unseen[decided[unseen]]],
            )
            for name, queue in {"random": pool, "veg2vec label": replay(features, pool)}.items():
                for budget in (budget for budget in BUDGETS if budget <= len(queue)):
                    given = queue.index[:budget].to_numpy()
                    said = fit(examples[given[trains[given]]] + features.support).predict(test.features)
                    verdicts.append(
                        pd.DataFrame({"order": name, "labels": budget, "true": test.relevant, "said": said})
                    )
    runs = pd.concat(verdicts).groupby(["order", "labels"])
    return runs.apply(lambda run: f1_score(run["true"], run["said"])).unstack().round(3)


def main(results: Path, data: Path) -> None:
    text, lexicon = TokenizedText.load(results / "text"), Lexicon.load(results / "lexicon")
    abstracts = pq.read_table(results / "corpus" / "abstracts.parquet", columns=["id", "pmid", "mesh"])
    papers = abstracts.select(["id", "pmid"]).to_pandas().reset_index(names="row")
    labels = papers.merge(read_labels([data / "relevance-labels.csv"], papers), on="id")
    evidence = gather_evidence(text, abstracts["mesh"], lexicon, read_cues(BUILTIN_CUES, lexicon))
    with_weak = Features(text, evidence, papers["id"].isin(labels["id"]).to_numpy())
    print("F1 with weak labels, as by default", simulate(with_weak, labels), sep="\n")
    without = Features(text, evidence * 0, np.ones(len(text), bool))
    print("F1 from the labels and words alone", simulate(without, labels), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(os.environ["VEG2VEC_DATA"]) / "corpus")
