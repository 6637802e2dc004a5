"""Analogies from the lexicon's taxonomy, each with exactly one right answer."""

import pandas as pd

from veg2vec.evaluate.halves import halves_of, pair_key, shuffled
from veg2vec.evaluate.question_files import TERMS
from veg2vec.lexicon.model import Lexicon

SECTIONS = ("common-species", "common-genus", "common-family", "genus-family")
QUESTIONS_PER_PAIR = 10


def taxonomy_tokens(lexicon: Lexicon) -> pd.DataFrame:
    """Each food's token at each rank."""
    foods = lexicon.of_kind("food")
    ranks = {"common": "token", "species": "species_token", "genus": "genus", "family": "family"}
    return pd.DataFrame({rank: foods[column].astype("str").str.lower() for rank, column in ranks.items()})


def taxonomy_analogies(lexicon: Lexicon, known: set[str]) -> pd.DataFrame:
    """Questions go from the narrower rank to the wider, since a family has many genera."""
    tokens = taxonomy_tokens(lexicon)
    rows = []
    for section in SECTIONS:
        narrow, wide = section.split("-")
        table = tokens[[narrow, wide]].dropna().drop_duplicates().drop_duplicates(narrow, keep=False)
        pairs = {pair_key(*pair): tuple(pair) for pair in table.to_numpy() if pair[0] != pair[1]}
        halves = halves_of(pairs)
        for half in sorted(set(halves.values())):
            asked = [pairs[key] for key in shuffled(pairs) if halves[key] == half and known.issuperset(pairs[key])]
            for position, pair in enumerate(asked):
                examples = (other for other in asked[position:] + asked[:position] if not {*other} & {*pair})
                rows += [
                    (section, half, *example, *pair)
                    for _, example in zip(range(QUESTIONS_PER_PAIR), examples, strict=False)
                ]
    return pd.DataFrame(rows, columns=["section", "half", *TERMS], dtype="str")
