"""Ties each plant food of the database to its concept in the lexicon."""

import re
from pathlib import Path

import pandas as pd

from veg2vec.lexicon.model import Lexicon
from veg2vec.meals.catalogue import HEADINGS
from veg2vec.meals.files import FOODS
from veg2vec.meals.words import split_words
from veg2vec.text.tokenizer import Tokenizer

# Orange roughy, cherry-flavoured drinks and imitation vanilla hold none of their namesakes.
_NAMESAKE = re.compile(
    r"^(?:fish|mollusks|crustaceans|ice creams?|cookies|cake|puddings|yogurt)\b"
    r"|flavor|imitation|artificial|carbonated|soft drink",
    re.IGNORECASE,
)


def link_concepts(inputs: Path, lexicon_folder: Path, output: Path) -> None:
    foods = pd.read_parquet(inputs / FOODS)
    concepts = find_concepts(foods["description"].tolist(), Lexicon.load(lexicon_folder))
    pd.DataFrame({"food_id": foods["food_id"], "concept": pd.array(concepts, "str")}).to_parquet(output, index=False)


def find_concepts(descriptions: list[str], lexicon: Lexicon) -> list[str | None]:
    """A name turned round, as "Beans, kidney" is, or else the first food that the description leads with."""
    leads = [_leading_parts(description) for description in descriptions]
    text = Tokenizer(lexicon).tokenize([", ".join(parts[:2]) for parts in leads], assume_food=True)
    concepts = []
    for row, (head, *kinds) in enumerate(leads):
        named = (lexicon.concept_named(f"{kind} {head}") for kind in reversed(kinds[:2]))
        mentioned = (text.concepts.get(token) for token in text.document(row))
        foods = (concept for concept in (*named, *mentioned) if concept and lexicon.kinds[concept] == "food")
        concepts.append(next(foods, None))
    return concepts


def _leading_parts(description: str) -> list[str]:
    parts = re.sub(r"\([^()]*\)", "", description).split(",")
    if _NAMESAKE.search(",".join(parts[:3])):
        return [""]
    if len(parts) > 1 and " ".join(split_words(parts[0])) in HEADINGS:
        parts = parts[1:]
    return [re.split(r"\b(?:without|no)\b", part)[0].strip() for part in parts]
