"""The questions that every model faces. They depend on the corpus, never on the grid."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

import pandas as pd

from veg2vec.evaluate.halves import BOTH, halves_of, pair_key
from veg2vec.evaluate.question_files import TERMS, read_analogies, read_word_pairs
from veg2vec.evaluate.taxonomy import taxonomy_analogies
from veg2vec.lexicon.model import Lexicon
from veg2vec.tables.bundle import Bundle
from veg2vec.text.tokenizer import Tokenizer

GRAMMAR, TAXONOMY = "grammar", "taxonomy"

Speller = Callable[["pd.Series[str]"], "pd.Series[str]"]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Exam(Bundle):
    """Terms are spelled as tokens, and each row belongs to a `half`."""

    analogies: pd.DataFrame
    word_pairs: pd.DataFrame
    foods: pd.DataFrame


def set_exam(
    lexicon: Lexicon,
    vocabulary: Path,
    min_count: int,
    grammar: Path | None = None,
    analogies: Sequence[Path] = (),
    word_pairs: Sequence[Path] = (),
) -> Exam:
    known = set(pd.read_parquet(vocabulary, filters=[("count", ">=", min_count)])["word"])
    spell = _speller(Tokenizer(lexicon), known)
    files = {GRAMMAR: _read_grammar(grammar)} | {
        _test_name(path, analogies): read_analogies(path) for path in analogies
    }
    questions = [_pose(test, table, spell) for test, table in files.items()]
    questions.insert(1, taxonomy_analogies(lexicon, known).assign(test=TAXONOMY))

    pairs = [pd.DataFrame(columns=["test", "half", "a", "b", "rating"]).astype({"rating": float})]
    for path in word_pairs:
        table = read_word_pairs(path)
        keys = list(map(pair_key, table["a"].str.lower(), table["b"].str.lower()))
        table["half"] = list(map(halves_of(keys).get, keys))
        table = table.assign(test=_test_name(path, word_pairs), a=spell(table["a"]), b=spell(table["b"])).dropna()
        pairs.append(table)
        logger.info("%s: the corpus has the words of %d pairs of %d.", path.name, len(table), len(keys))

    foods = lexicon.of_kind("food")[["token", "group"]].dropna()
    foods["half"] = foods["token"].map(halves_of(foods["token"]))
    return Exam(pd.concat(questions), pd.concat(pairs), foods[foods["token"].isin(known)])


def _read_grammar(path: Path | None) -> pd.DataFrame:
    shipped = distribution("gensim").locate_file("gensim/test/test_data/questions-words.txt")
    table = read_analogies(path or Path(str(shipped)))
    is_grammar = table["section"].str.lower().str.startswith("gram")
    return table[is_grammar] if is_grammar.any() else table


def _test_name(path: Path, among: Sequence[Path]) -> str:
    is_taken = path.stem in (GRAMMAR, TAXONOMY) or sum(other.stem == path.stem for other in among) > 1
    return str(path) if is_taken else path.stem


def _speller(tokenizer: Tokenizer, known: set[str]) -> Speller:
    """A function from terms to their tokens, which gives NaN for a term with a word that is too rare."""

    def spell(terms: "pd.Series[str]") -> "pd.Series[str]":
        distinct = list(dict.fromkeys(terms))
        text = tokenizer.tokenize(distinct, assume_food=True)
        documents = zip(distinct, map(text.document, range(len(text))), strict=True)
        tokens = {term: "_".join(words) for term, words in documents if words and known.issuperset(words)}
        return terms.map(tokens).astype("str")

    return spell


def _pose(test: str, table: pd.DataFrame, spell: Speller) -> pd.DataFrame:
    """Keep the questions that have one answer, not among their own words, and that the corpus could teach."""
    table = table.assign(**{term: table[term].str.lower() for term in TERMS}).drop_duplicates()
    total = len(table)
    table = table[~table.duplicated(["section", "a", "b", "c"], keep=False)].copy()
    table["half"] = BOTH
    for _, section in table.groupby("section"):
        examples, asked = (list(map(pair_key, section[x], section[y])) for x, y in ("ab", "cd"))
        halves = halves_of(examples + asked)
        table.loc[section.index, "half"] = [
            halves[example] if halves[example] == halves[pair] else BOTH
            for example, pair in zip(examples, asked, strict=True)
        ]
    table = table.assign(test=test, **{term: spell(table[term]) for term in TERMS}).dropna()
    table = table[table[TERMS[:3]].ne(table["d"], axis=0).all(axis=1) & (table["a"] != table["b"])]
    logger.info("%s: %d analogies of %d are well posed and in the corpus's words.", test, len(table), total)
    return table
