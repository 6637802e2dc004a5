"""One model's scores. A word that the model lacks costs it the question, so denominators are equal."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from veg2vec.arrays import Int64s
from veg2vec.config.evaluation import AnalogyMethod
from veg2vec.embeddings import Embeddings
from veg2vec.evaluate.analogy import answered_correctly
from veg2vec.evaluate.exam import GRAMMAR, TAXONOMY, Exam
from veg2vec.evaluate.halves import BOTH, REPORT, SELECTION
from veg2vec.evaluate.question_files import TERMS
from veg2vec.evaluate.taxonomy import taxonomy_tokens
from veg2vec.lexicon.model import Lexicon

PURITY = "food_group_purity"
OF_KIND = "_of_kind"
NEIGHBOURS = 5
COLUMNS = {
    "measure": "str",
    "half": "str",
    "score": "float64",
    "score_where_covered": "float64",
    "questions": "int64",
    "coverage": "float64",
    "headline": "bool",
}

Row = tuple[str, str, float, float, int, float, bool]


def score_model(model: Embeddings, exam: Exam, lexicon: Lexicon, method: AnalogyMethod) -> pd.DataFrame:
    """A row per measure and half. The `headline` measures, one per test, decide the selection."""
    rows = [*_analogies(model, exam, lexicon, method), *_word_pairs(model, exam), *_purity(model, exam)]
    return pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)


def _analogies(model: Embeddings, exam: Exam, lexicon: Lexicon, method: AnalogyMethod) -> Iterator[Row]:
    ranks = taxonomy_tokens(lexicon)

    def answer(questions: pd.DataFrame, candidates: Int64s) -> pd.DataFrame:
        words = _rows_of(model, questions[TERMS])
        covered = words.min(axis=1) >= 0
        correct = np.zeros(len(questions))
        correct[covered] = answered_correctly(model.unit_vectors, words[covered], candidates, method)
        return questions.assign(value=correct, covered=covered)

    for test, questions in exam.analogies.groupby("test", sort=False):
        sections = {
            str(name): answer(section, np.arange(len(model.words)))
            for name, section in questions.groupby("section", sort=False)
        }
        yield from _summarise(str(test), pd.concat(sections.values()), headline=True)
        for name, answers in sections.items():
            if name:
                yield from _summarise(name if test in (GRAMMAR, TAXONOMY) else f"{test}/{name}", answers)
            if test == TAXONOMY:
                kind = np.unique(_rows_of(model, ranks[[name.split("-")[1]]]))
                yield from _summarise(name + OF_KIND, answer(answers, kind[kind >= 0]))


def _word_pairs(model: Embeddings, exam: Exam) -> Iterator[Row]:
    for test, pairs in exam.word_pairs.groupby("test", sort=False):
        words = _rows_of(model, pairs[["a", "b"]])
        covered = words.min(axis=1) >= 0
        cosines = pd.Series(np.prod(model.unit_vectors[words], axis=1).sum(axis=1), pairs.index).where(covered)
        # An unknown pair gets the typical similarity, which says nothing about its rating.
        judged = pairs.assign(value=cosines.fillna(cosines.median()), covered=covered)
        yield from _summarise(str(test), judged, headline=True, statistic=_spearman)


def _purity(model: Embeddings, exam: Exam) -> Iterator[Row]:
    """The share of a food's nearest foods that are in its own group."""
    rows = _rows_of(model, exam.foods[["token"]])[:, 0]
    covered = rows >= 0
    purity = np.zeros(len(rows))
    if covered.sum() > NEIGHBOURS:
        vectors, groups = model.unit_vectors[rows[covered]], exam.foods["group"].to_numpy()[covered]
        cosines = vectors @ vectors.T
        np.fill_diagonal(cosines, -np.inf)
        purity[covered] = (groups[np.argsort(-cosines)[:, :NEIGHBOURS]] == groups[:, None]).mean(axis=1)
    if len(rows) > NEIGHBOURS:
        yield from _summarise(PURITY, exam.foods.assign(value=purity, covered=covered), headline=True)


def _rows_of(model: Embeddings, tokens: pd.DataFrame) -> Int64s:
    return tokens.map(lambda token: model.index.get(token, -1)).to_numpy(np.int64)


def _mean(table: pd.DataFrame) -> float:
    return float(table["value"].mean())


def _spearman(table: pd.DataFrame) -> float:
    return float(table[["value", "rating"]].corr("spearman").to_numpy()[0, 1])


def _summarise(
    measure: str,
    table: pd.DataFrame,
    headline: bool = False,
    statistic: Callable[[pd.DataFrame], float] = _mean,
) -> Iterator[Row]:
    for half in (SELECTION, REPORT, BOTH):
        part = table if half == BOTH else table[table["half"] == half]
        if len(part):
            covered = part[part["covered"]]
            yield (
                measure,
                half,
                statistic(part),
                statistic(covered),
                len(part),
                len(covered) / len(part),
                headline,
            )
