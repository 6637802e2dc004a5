"""The word lists of association tests, and the word pairs that debiasing works along."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd
from pydantic import BaseModel, ValidationError

from veg2vec.errors import InputError
from veg2vec.tables.cells import as_choices, refuse
from veg2vec.tables.files import read_lines
from veg2vec.tables.reader import read_table
from veg2vec.text.tokenizer import Tokenizer

ROLES = ("target1", "target2", "attribute1", "attribute2")
MAX_WORDS_PER_LIST = 5_000

_SHORT_ROLES = ("targ1", "targ2", "attr1", "attr2")
_ROLE_SPELLINGS = {
    spelling: role
    for role, short, letter in zip(ROLES, _SHORT_ROLES, "xyab", strict=True)
    for spelling in (role, f"{role[:-1]} {role[-1]}", f"{role[:-1]}_{role[-1]}", short, letter)
}


class _JsonList(BaseModel):
    category: str = ""
    examples: list[str]


class _JsonTest(BaseModel):
    targ1: _JsonList
    targ2: _JsonList
    attr1: _JsonList
    attr2: _JsonList


def read_lists(paths: Iterable[Path], tokenizer: Tokenizer) -> pd.DataFrame:
    """Each `word` with its `test`, `role`, `category` and `token`. A test replaces an earlier namesake."""
    tests = {}
    for path in paths:
        words = _read_json(path) if path.suffix.lower() in (".json", ".jsonl") else _read_sheet(path)
        words["token"] = _tokens(words["word"].tolist(), tokenizer)
        words = words[words["token"] != ""].drop_duplicates(["test", "role", "token"])
        if words.empty:
            raise InputError(f"{path} lists no words")
        for name, test in words.groupby("test", sort=False):
            _check(test, f"{path}: the test '{name}'")
            named = test["category"].replace("", None).groupby(test["role"]).transform("first")
            tests[name] = test.assign(category=named.fillna(test["role"]))
    return pd.concat(tests.values(), ignore_index=True)


def read_pairs(path: Path, tokenizer: Tokenizer) -> pd.DataFrame:
    """A row per pair, with its `axis` and the tokens `first` and `second`."""
    cells = read_table(path, {"first": (), "second": ()}, {"axis": ()})
    if cells.empty:
        raise InputError(f"{path} lists no pairs")
    pairs = pd.DataFrame({"axis": cells["axis"].replace("", None).ffill().fillna(path.stem)})
    for side in ("first", "second"):
        pairs[side] = _tokens(cells[side].tolist(), tokenizer)
        refuse(cells[side], pairs[side] == "", "has no word in it")
    repeated = pairs[["first", "second"]].melt(ignore_index=False)
    for side, again in repeated["value"].duplicated().groupby(repeated["variable"]):
        refuse(cells[str(side)], again, "is listed twice, but a word can swap with only one other")
    return pairs


def _read_json(path: Path) -> pd.DataFrame:
    try:
        test = _JsonTest.model_validate_json("".join(read_lines(path)))
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"])) or "the file"
        raise InputError(
            f"{path} must hold one test with {', '.join(_SHORT_ROLES)}; {where}: {problem['msg']}"
        ) from None
    rows = [
        (path.stem, role, words.category, word)
        for role, (_, words) in zip(ROLES, test, strict=True)
        for word in words.examples
    ]
    return pd.DataFrame(rows, columns=["test", "role", "category", "word"])


def _read_sheet(path: Path) -> pd.DataFrame:
    """An empty test or role repeats the one above, as under a merged cell."""
    cells = read_table(path, {"role": (), "words": ("word", "examples")}, {"test": (), "category": ()})
    expected = f"one of {', '.join(ROLES)}"
    roles = as_choices(cells["role"], _ROLE_SPELLINGS, expected).ffill()
    refuse(cells["role"], roles.isna(), f"is not {expected}")
    tests = cells["test"].replace("", None).ffill().fillna(path.stem)
    words = cells.assign(test=tests, role=roles, word=cells["words"].str.split(r"\s*[|;\n]\s*|,\s*(?!\d)", regex=True))
    return words[["test", "role", "category", "word"]].explode("word", ignore_index=True)


def _check(test: pd.DataFrame, where: str) -> None:
    sizes = test["role"].value_counts()
    if missing := [role for role in ROLES if role not in sizes]:
        raise InputError(f"{where} has no words for {' or '.join(missing)}")
    if sizes.max() > MAX_WORDS_PER_LIST:
        raise InputError(f"{where} is past the limit of {MAX_WORDS_PER_LIST:,} words in a list")
    if (twice := test.duplicated("token")).any():
        raise InputError(f"{where} has '{test['word'][twice].iloc[0]}' in two of its lists")


def _tokens(terms: Sequence[str], tokenizer: Tokenizer) -> list[str]:
    text = tokenizer.tokenize(terms, assume_food=True)
    return ["_".join(text.document(row)) for row in range(len(terms))]
