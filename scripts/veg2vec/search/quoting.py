"""The sentence of each abstract that best answers a question."""

import re
import urllib.parse

import numpy as np
import pandas as pd

from veg2vec.arrays import Float32s, Float64s, Int64s
from veg2vec.mentions.wording import is_negated
from veg2vec.search.bags import count_bags
from veg2vec.search.index import Question, SearchIndex
from veg2vec.text.sentences import sentence_texts
from veg2vec.words import SENTENCE_END

PUBMED = "https://pubmed.ncbi.nlm.nih.gov/"
_MEANING_WEIGHT = 0.5
# Findings come at an abstract's end, whereas its opening and its aims repeat the question.
_LATENESS_WEIGHT = 0.2
_AIM_PENALTY = 0.35
_AIM = re.compile(
    r"^(?:background|introduction|objectives?|aims?|purpose|methods?|design|to)\b|\?$"
    r"|\b(?:aim(?:s|ed)?|objectives?|purpose|goal|sought|designed|conducted|undertaken)\b.{0,60} to\b"
    r"|\b(?:we|study|review|paper|trial) (?:\w+ )?(?:investigat|evaluat|examin|assess|explor|compar|summari)",
    re.IGNORECASE,
)


def quote(index: SearchIndex, question: Question, rows: Int64s, scores: Float64s) -> pd.DataFrame:
    papers = index.columns(rows.tolist(), *index.papers.column_names)
    titles = papers["title"].to_pylist()
    sentences = sentence_texts(papers["abstract"], papers["title"])
    fits = np.split(_fit(index, question, rows), np.cumsum([len(own) for own in sentences], dtype=np.int64))
    best = [_best(own, fit, bool(title.strip())) for own, fit, title in zip(sentences, fits, titles, strict=False)]
    table: pd.DataFrame = papers.drop_columns("abstract").to_pandas(integer_object_nulls=True)
    table = table.astype({"pmid": "Int64", "year": "Int64"}).assign(
        score=scores,
        sentence=pd.array(best, "str"),
        negated=is_negated(best),
        url=pd.array(list(map(_link, table["pmid"], papers["doi"].to_pylist())), "str"),
    )
    return table[["id", "title", "sentence", "score", "year", "design", "negated", "retracted", "pmid", "url"]]


def _fit(index: SearchIndex, question: Question, rows: Int64s) -> Float32s:
    """For each sentence of these abstracts, how much of the question it holds and how near its meaning is."""
    runs = (index.tokens[index.offsets[row] : index.offsets[row + 1]] for row in rows)
    tokens = np.concatenate([index.tokens[:0], *runs])
    bags = count_bags(tokens, np.append(0, np.flatnonzero(tokens == SENTENCE_END) + 1), index.to_terms.shape[0])
    asked = question.terms.indices
    held = ((bags @ index.to_terms)[:, asked] > 0) @ index.idf[asked] / index.idf[asked].sum()
    return np.asarray(held + _MEANING_WEIGHT * index.sif.embed(bags @ index.to_words) @ question.sif)


def _best(sentences: list[str], fit: Float32s, has_title: bool) -> str:
    """The title is shown anyway, so it is quoted only when it is all there is."""
    first = int(has_title and bool("".join(sentences[1:])))
    body = sentences[first:]
    aims = np.array([bool(_AIM.search(sentence)) for sentence in body])
    return body[np.argmax(fit[first:] + np.linspace(0, _LATENESS_WEIGHT, len(body)) - _AIM_PENALTY * aims)]


def _link(pmid: int | None, doi: str | None) -> str | None:
    if pmid is not None:
        return f"{PUBMED}{pmid}/"
    return f"https://doi.org/{urllib.parse.quote(doi)}" if doi else None
