"""A results folder with planted vectors and co-mentions, so that each analysis has a known answer.

Every food lies near the centre of its group. Each molecule of `SOURCES` lies near one group, and is named
with that group's foods. Only celery is ever named with apigenin.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.mentions.index import Mentions
from veg2vec.npy import save_array
from veg2vec.phrases.phraser import SCHEMA, Phraser
from veg2vec.references.tables import compile_references
from veg2vec.text.tokenizer import Tokenizer

SOURCES = {"quercetin": "fruits", "genistein": "pulses", "thymol": "herbs", "progesterone": "vegetables"}
FOODS_PER_GROUP = 12
DIMENSIONS = 16


def planted_foods(lexicon):
    foods = lexicon.of_kind("food").drop_duplicates("species")
    foods = foods[foods["group"].isin(SOURCES.values()) & foods["pral"].notna()]
    clear = ~foods["token"].isin(lexicon.names.loc[lexicon.names["ambiguous"], "token"])
    first = foods[clear].groupby("group").head(FOODS_PER_GROUP)
    return pd.concat([first, foods[foods["concept"] == "celery"]]).drop_duplicates("concept")


def planted_abstracts(foods):
    named = [
        f"{food} contains {molecule}."
        for molecule, group in SOURCES.items()
        for food in foods.loc[foods["group"] == group, "concept"].iloc[1:]
    ]
    return [
        *named * 4,
        *["Tomato was grown."] * 50,
        "Celery has apigenin. Apium graveolens was grown beside tomatoes.",
        "Apium graveolens is anticancer.",
        "Celery and celery juice are anti-tumour, through the cell cycle.",
    ]


def planted_vectors(foods):
    rng = np.random.default_rng(0)
    centres = dict(zip(SOURCES.values(), np.eye(DIMENSIONS), strict=False))

    def near(vector, spread=0.08):
        return vector + spread * rng.normal(size=DIMENSIONS)

    vectors = {food.token: near(centres[food.group]) for food in foods.itertuples()}
    latin = np.eye(DIMENSIONS)[-1]
    vectors |= {food.species_token: near(vectors[food.token] + latin, 0.01) for food in foods.itertuples()}
    vectors |= {molecule: near(centres[group]) for molecule, group in SOURCES.items()}
    vectors |= {
        "apigenin": near(vectors["celery"], 0.01),
        "anticancer": near(vectors["apple"], 0.01),
        "anti-tumour": near(vectors["thyme"], 0.02),
        "cell_cycle": near(vectors["tomato"], 0.01),
    }
    rare = {"cardoon": near(vectors["celery"], 0.001), "anti-neoplastic": vectors["pea"]}
    return vectors | rare, dict.fromkeys(vectors, 100) | dict.fromkeys(rare, 5)


def write_results(results, lexicon, abstracts, vectors, counts, sources=None):
    for name in ("lexicon", "text", "mentions", "selected", "references", "analyses"):
        (results / name).mkdir(parents=True)
    lexicon.save(results / "lexicon")
    text = Tokenizer(lexicon).tokenize(abstracts)
    text.save(results / "text")
    Mentions.find(text).save(results / "mentions/mentions.parquet", pa.chunked_array([text.ids]))
    pd.DataFrame({"id": text.ids}).to_parquet(results / "mentions/papers.parquet")
    matrix = np.array(list(vectors.values()), np.float32)
    embeddings = Embeddings(list(vectors), np.array([counts[word] for word in vectors]), matrix, matrix)
    embeddings.save(results / "selected/vectors.parquet")
    save_array(results / "selected/unit_vectors.npy", unit_rows(matrix))
    Phraser(SCHEMA.empty_table()).save(results / "selected/phrases.parquet")
    compile_references(lexicon, sources or {}).save(results / "references")
    return results


def write_planted_results(results, lexicon, sources=None):
    foods = planted_foods(lexicon)
    return write_results(results, lexicon, planted_abstracts(foods), *planted_vectors(foods), sources)
