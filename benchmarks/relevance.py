"""The relevance classifier's F1 on the real-corpus labels, and its speed against scikit-learn's text pipeline.

Usage: VEG2VEC_DATA=... python benchmarks/relevance.py RESULTS, where RESULTS is a run of real_corpus.yaml.
"""

import os
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline

from veg2vec.config.relevance import RelevanceConfig
from veg2vec.lexicon.model import Lexicon
from veg2vec.relevance.features import Features
from veg2vec.relevance.filtering import COLUMNS, filter_abstracts
from veg2vec.relevance.labels import DOUBTFUL, RELEVANT, lots, read_labels
from veg2vec.relevance.tuning import fit, tune
from veg2vec.relevance.weak import gather_evidence, read_cues
from veg2vec.text.tokenized import TokenizedText

PLANT_BIOLOGY = "mutwil/plant_connectome"
UNRELATED_MEDICINE = ["asreview/synergy-dataset", "elbert5770/Alzheimer-s_Disease_PubMed_Data"]
SHUFFLES = 5


def plain_pipeline() -> Pipeline:
    return make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=10, solver="liblinear"))


def print_f1(name: str, runs: list[np.ndarray], labels: pd.DataFrame) -> None:
    subsets = {
        "all": np.ones(len(labels), bool),
        "without plant biology": (labels["source"] != PLANT_BIOLOGY).to_numpy(),
        "half not used for design": lots(labels["id"], "design") >= 0.5,
    }
    for subset, rows in subsets.items():
        scores = [f1_score(labels["label"][rows] == RELEVANT, verdicts[rows]) for verdicts in runs]
        spread = f"{min(scores):.3f} to {max(scores):.3f}"
        print(f"{name}, {subset} ({rows.sum()}): F1 {np.mean(scores):.3f}, {spread}")


def main(results: Path, data: Path) -> None:
    text, lexicon = TokenizedText.load(results / "text"), Lexicon.load(results / "lexicon")
    abstracts = pq.read_table(results / "corpus" / "abstracts.parquet", columns=[*COLUMNS, "title", "abstract"])
    papers = abstracts.select(["id", "pmid", "title", "abstract"]).to_pandas()
    sources = pd.concat(pd.read_parquet(file, columns=["pmid", "source"]) for file in data.glob("*.parquet"))
    papers["source"] = papers["pmid"].map(sources.dropna().groupby("pmid")["source"].first())
    papers["text"] = papers["title"].fillna("") + " " + papers["abstract"]
    every_label = read_labels([data / "relevance-labels.csv"], papers)
    labels = papers.reset_index(names="row").merge(every_label[every_label["label"] != DOUBTFUL], on="id")
    relevant, config = (labels["label"] == RELEVANT).to_numpy(), RelevanceConfig()

    evidence = gather_evidence(text, abstracts["mesh"], lexicon, read_cues(config.cues_path, lexicon))
    features = Features(text, evidence, papers["id"].isin(every_label["id"]).to_numpy())
    examples = features.examples(labels["row"].to_numpy(), relevant)
    print_f1("No labels", [fit(features.support).predict(examples.features)], labels)

    ours, plain = [], []
    for seed in range(SHUFFLES):
        folds = StratifiedKFold(5, shuffle=True, random_state=seed)
        ours.append(np.zeros(len(labels), bool))
        for seen, unseen in folds.split(relevant, relevant):
            # C is tuned inside each outer fold, so the scored labels reach neither fitting nor tuning.
            model = tune(examples[seen], examples[unseen], features.support).model
            ours[-1][unseen] = model.predict(examples.features[unseen])
        plain.append(cross_val_predict(plain_pipeline(), labels["text"], relevant, cv=folds))
    print_f1("With labels", ours, labels)
    print_f1("Plain TF-IDF", plain, labels)

    start = time.process_time()
    our_verdicts = filter_abstracts(text, abstracts, every_label, lexicon, config).scores["relevant"]
    middle = time.process_time()
    plain_verdicts = plain_pipeline().fit(labels["text"], relevant).predict(papers["text"])
    end = time.process_time()
    print(f"CPU s for {len(text):,} abstracts: ours {middle - start:.1f}, plain {end - middle:.1f}")
    unrelated = papers["source"].isin(UNRELATED_MEDICINE)
    shares = f"ours {our_verdicts[unrelated].mean():.1%}, plain {plain_verdicts[unrelated].mean():.1%}"
    print(f"Called relevant, of {unrelated.sum():,} abstracts from general medical sources: {shares}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(os.environ["VEG2VEC_DATA"]) / "corpus")
