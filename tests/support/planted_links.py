"""A seeded literature in which it is known which links will be made.

Each food, compound and effect belongs to one of a few mechanisms, and has a popularity of its own. In a planted
corpus, an abstract links two concepts of one mechanism. Some of those food-effect links are `withheld` until after
`CUTOFF`, when only the compounds between them give them away. With nothing planted, popularity alone picks both.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pyarrow as pa

from veg2vec.corpus.records import ABSTRACTS

YEARS = range(2001, 2021)
CUTOFF = 2015
MECHANISMS = 6
SIZES = {"food": 120, "compound": 48, "effect": 24}

_SENTENCES = {
    ("food", "compound"): "Samples of {} contain {}.",
    ("compound", "effect"): "In patients, {} was studied for {}.",
    ("food", "effect"): "In patients, dietary {} was studied for {}.",
}


@dataclass(frozen=True)
class PlantedCorpus:
    abstracts: pa.Table
    withheld: set[tuple[str, str]]


def planted_corpus(lexicon, *, planted=True, per_year=150, seed=0):
    rng = np.random.default_rng(seed)
    names = {kind: _plain_names(lexicon, kind)[:size] for kind, size in SIZES.items()}
    mechanism = {name: number % MECHANISMS for group in names.values() for number, name in enumerate(group)}
    popularity = {name: rng.lognormal(sigma=0.4) for name in mechanism}
    links = [
        (one, other, sentence)
        for kinds, sentence in _SENTENCES.items()
        for one, other in product(*(names[kind] for kind in kinds))
        if not planted or mechanism[one] == mechanism[other]
    ]
    withheld = {
        (food, effect)
        for food, effect in product(names["food"], names["effect"])
        if planted and mechanism[food] == mechanism[effect] and rng.random() < 0.15
    }
    weights = np.array([popularity[one] * popularity[other] for one, other, _ in links])
    is_withheld = np.array([(one, other) in withheld for one, other, _ in links])

    rows = []
    for year in YEARS:
        chances = weights * np.where(is_withheld, 3 * (year > CUTOFF), 1)
        for choice in rng.choice(len(links), per_year, p=chances / chances.sum()):
            one, other, sentence = links[choice]
            theme = mechanism[one] if planted else rng.integers(MECHANISMS)
            words = " ".join(f"pathway{theme}x{word}" for word in rng.integers(20, size=8))
            rows.append({"abstract": f"{sentence.format(one, other)} We measured {words}.", "year": year})
    return PlantedCorpus(as_abstracts(rows), withheld)


def as_abstracts(rows):
    """A corpus table from dicts that have at least an `abstract`."""
    blank = {"title": "", "journal": "", "mesh": [], "publication_types": [], "retracted": False}
    filled = [{"id": str(pmid), "pmid": pmid, **blank, **row} for pmid, row in enumerate(rows, 1)]
    return pa.Table.from_pylist(filled, ABSTRACTS)


def _plain_names(lexicon, kind):
    concepts = lexicon.of_kind(kind)
    ambiguous = concepts["token"].isin(lexicon.names.loc[lexicon.names["ambiguous"], "token"])
    usable = ~ambiguous & concepts["concept"].str.isalpha() & (concepts["plant_derived"] | (kind == "effect"))
    return concepts["concept"][usable].tolist()
