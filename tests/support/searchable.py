"""A small indexed results folder with planted vectors, in which words of one topic lie close together."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.config.phrases import PhrasesConfig
from veg2vec.corpus.records import ABSTRACTS
from veg2vec.embeddings import Embeddings
from veg2vec.mentions.design import study_designs
from veg2vec.npy import save_array
from veg2vec.phrases.learning import learn_phrases
from veg2vec.search.indexing import build_index
from veg2vec.text.tokenized import FIRST_WORD
from veg2vec.text.tokenizer import Tokenizer

MARKUP = '<img src=x onerror="alert(1)">'
TRIAL = ["Randomized Controlled Trial"]
SYNONYMS = {"examined": "studied", "kids": "children", "ate": "consumed"}
WITHOUT_VECTOR = "zymurgy"
SURVEY = (
    "We examined kids at rural schools who ate breakfast often, recording attendance, grades, "
    "sleep, mood, height and playground activity across three winters."
)


def paper(name, title, abstract, **fields):
    plain = {"journal": "", "mesh": [], "publication_types": [], "retracted": False}
    return {"id": name, "title": title, "abstract": abstract, **plain, **fields}


PAPERS = [
    paper(
        "trial",
        "Garlic and blood pressure",
        "Forty adults took capsules. Garlic lowered blood pressure by 8 mmHg. Nobody left the study.",
        pmid=101,
        year=2015,
        publication_types=TRIAL,
    ),
    paper(
        "null",
        "A second look at cloves of garlic",
        "We assessed if garlic does lower blood pressure. Garlic did not lower blood pressure.",
        pmid=102,
        year=2020,
        publication_types=TRIAL,
    ),
    paper("undated", "", "Onion and garlic soup may lower blood pressure.", doi="10.1000/a<b"),
    paper(
        "withdrawn",
        "Garlic lowers blood pressure",
        "Garlic lowers blood pressure.",
        year=2010,
        retracted=True,
    ),
    paper("latin", "A rhizome for joints", "Curcuma longa eased knee pain. Walking improved.", year=2001),
    paper("common", "A spice in cooking", "Turmeric colours rice and stews.", year=2002),
    paper("markup", f"Quince {MARKUP}", f"Quince \x1b[2J jelly {MARKUP} sets firmly.", year=2003),
    paper("virus", "SARS-CoV-2 in ferrets", f"Ferrets shed virus, unlike in {WITHOUT_VECTOR}.", year=2021),
    paper("survey", "", SURVEY, year=2004),
    paper("reworded", "", " ".join(SYNONYMS.get(word, word) for word in SURVEY.split()), year=2005),
    paper("wordless", "", "12 (34).", year=2006),
]


def filler(count=60):
    rng = np.random.default_rng(0)
    texts = (" ".join(f"topic{number % 6}word{word}" for word in rng.integers(200, size=25)) for number in range(count))
    return [paper(f"filler{number}", "", text, year=1990) for number, text in enumerate(texts)]


def planted_vectors(text, seed=0):
    rng = np.random.default_rng(seed)
    words = [word for word in text.words[FIRST_WORD:] if word != WITHOUT_VECTOR]
    vectors = dict(zip(words, rng.normal(0.3, size=(len(words), 256)), strict=True))
    for word, synonym in SYNONYMS.items():
        if word in vectors:
            vectors[synonym] = vectors[word] + 0.2 * vectors[synonym]
    matrix = np.array(list(vectors.values()), np.float32)
    return Embeddings(words, text.counts[[text.index[word] for word in words]], matrix, matrix)


def build_results(results, lexicon, papers=None):
    for folder in ("corpus", "lexicon", "text", "evaluation", "selected", "search"):
        (results / folder).mkdir(parents=True)
    table = pa.Table.from_pylist(papers or [*PAPERS, *filler()], ABSTRACTS)
    pq.write_table(table, results / "corpus/abstracts.parquet")
    lexicon.save(results / "lexicon")
    text = Tokenizer(lexicon).tokenize(table["abstract"], table["title"], table["id"].to_pylist())
    text.save(results / "text")
    phraser, phrased = learn_phrases(text, PhrasesConfig())
    phraser.save(results / "selected/phrases.parquet")
    save_model(results, planted_vectors(phrased))
    save_leaderboard(results, [("planted", "cbow", 0.5)])
    index_results(results)
    return results


def index_results(results):
    designs = study_designs(pq.read_table(results / "corpus/abstracts.parquet"))
    build_index(results, pa.chunked_array([designs]), results / "search/index")


def save_model(results, embeddings):
    embeddings.save(results / "selected/vectors.parquet")
    save_array(results / "selected/unit_vectors.npy", embeddings.unit_vectors)


def save_leaderboard(results, rows):
    table = pd.DataFrame(rows, columns=["model_id", "model", "selection_score"])
    table.to_parquet(results / "evaluation/leaderboard.parquet")
