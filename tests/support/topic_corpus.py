"""Abstracts on known topics, as the results folder that the relevance stage starts from."""

import numpy as np
import pandas as pd

from veg2vec.lexicon.model import Lexicon
from veg2vec.text.tokenizer import Tokenizer

FOODS = ["garlic", "broccoli", "tomato", "spinach", "walnut", "lentil"]
# Each topic's cue words, then words that only a classifier can learn.
TOPICS = {
    "health": ("patients placebo intake diet serum", "lowered improved capsule daily outcome weeks"),
    "botany": ("transgenic seedlings mutant auxin drought", "allele kinase motif domain encodes greening"),
    "medicine": ("patients placebo clinical cohort serum", "stent surgery catheter ward implant suture"),
    "cooking": ("", "simmer skillet braise ladle broth garnish"),
}


def write_abstract(topic, rng, cues=True):
    cue_words, own_words = (words.split() for words in TOPICS[topic])
    words = [*rng.choice(own_words, 6), *(rng.permutation(cue_words)[:3] if cues else [])]
    food = "" if topic == "medicine" else rng.choice(FOODS)
    return f"We studied {food} here. The {food} {' '.join(rng.permutation(words))}."


def topic_corpus(sizes):
    """`sizes` gives each topic's number of abstracts. One in four has no cue word."""
    rng = np.random.default_rng(0)
    rows = [(topic, number % 4 > 0) for topic, size in sizes.items() for number in range(size)]
    pmids = np.arange(len(rows)) + 1000
    return pd.DataFrame(
        {
            "id": pd.array(pmids.astype(str), "str"),
            "pmid": pd.array(pmids, "Int64"),
            "title": pd.array([f"Study {pmid}" for pmid in pmids], "str"),
            "abstract": pd.array([write_abstract(topic, rng, cues) for topic, cues in rows], "str"),
            "mesh": [["Time Factors"] for _ in rows],
            "retracted": False,
            "topic": [topic for topic, _ in rows],
            "has_cues": [cues and topic != "cooking" for topic, cues in rows],
        }
    )


def write_results(folder, corpus, lexicon):
    """Only the concepts in use are kept, since a tokeniser for all of them is slow to build."""
    concepts = [*FOODS, "quercetin", "date"]
    lexicon = Lexicon(*(table[table["concept"].isin(concepts)] for table in (lexicon.concepts, lexicon.names)))
    for name in ("corpus", "text", "lexicon", "relevance"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    corpus.to_parquet(folder / "corpus" / "abstracts.parquet", index=False)
    lexicon.save(folder / "lexicon")
    text = Tokenizer(lexicon).tokenize(corpus["abstract"].tolist(), corpus["title"].tolist(), corpus["id"].tolist())
    text.save(folder / "text")
    return folder
