"""The lexicon's foods in each recipe."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.lexicon.model import Lexicon
from veg2vec.text.tokenizer import Tokenizer

_SCHEMA = pa.schema({"row": pa.int64(), "id": pa.string(), "foods": pa.list_(pa.string())})
# The lexicon has the literature's names, and cooks mean other things by a few of them.
_COOKS_MEANINGS = [
    (re.compile(r"\b(?:plum|grape|pear) (?=tomato)|\bwine (?=vinegar)"), ""),
    (re.compile(r"\b(?:orange|banana|cherry) (?=(?:bell )?pepper)|\bchestnut (?=mushroom)"), ""),
    (re.compile(r"\b(?:lemon|pineapple|chocolate) (?=thyme|basil|sage|mint)"), ""),
    (re.compile(r"\b(?:red )?pepper (?:flakes|jack)\b"), "chili pepper"),
    (re.compile(r"\b(?:cayenne|jalapeno|serrano|habanero|chipotle|chile)s?\b(?: peppers?)?"), "chili pepper"),
    (re.compile(r"^(?:.*salt and )?pepper$"), "black pepper"),
]


def write_foods(recipes: Path, lexicon: Lexicon, path: Path) -> None:
    with pq.ParquetWriter(path, _SCHEMA) as writer:
        for batch in pq.ParquetFile(recipes).iter_batches(50_000, columns=["row", "id", "ingredient_names"]):
            foods = find_foods(batch["ingredient_names"].to_pylist(), lexicon)
            writer.write_table(pa.table([batch["row"], batch["id"], foods], schema=_SCHEMA))


def find_foods(ingredient_names: Sequence[Sequence[str]], lexicon: Lexicon) -> list[list[str]]:
    """Each recipe's distinct foods. It reads names rather than lines, as "garlic cloves" are no cloves."""
    text = Tokenizer(lexicon).tokenize(
        ["; ".join(map(_as_in_literature, names)) for names in ingredient_names], assume_food=True
    )
    foods = {word: concept for word, concept in text.concepts.items() if lexicon.kinds[concept] == "food"}
    return [
        list(dict.fromkeys(foods[word] for word in text.document(row) if word in foods)) for row in range(len(text))
    ]


@cache
def _as_in_literature(name: str) -> str:
    for pattern, meaning in _COOKS_MEANINGS:
        name = pattern.sub(meaning, name)
    return name
