"""The search index, and a question in its terms."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from veg2vec.arrays import Bools, Float32s, Int32s
from veg2vec.config.asking import LONGEST_QUESTION
from veg2vec.errors import InputError
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.search.bags import bags_of, row_entries
from veg2vec.search.sif import Sif
from veg2vec.search.storage import ArrayFolder
from veg2vec.search.terms import TermColumns, token_terms
from veg2vec.search.topics import Topics

INDEX = "search/index"


@dataclass(frozen=True)
class Vocabulary:
    """The index's terms, and the model's words."""

    terms: Mapping[str, int]
    words: Mapping[str, int]

    def project(self, tokens: Sequence[str], spelled: Sequence[Sequence[str]]) -> tuple[csr_array, csr_array]:
        """Tokens by terms, and tokens by words. A token without terms, such as a stop word, is in neither."""
        terms = [[self.terms[term] for term in own if term in self.terms] for own in spelled]
        words = [
            [self.words[token]] if own and token in self.words else []
            for token, own in zip(tokens, spelled, strict=True)
        ]
        return bags_of(terms, len(self.terms)), bags_of(words, len(self.words))


@dataclass(frozen=True)
class Question:
    text: str
    token_terms: csr_array
    """A row for each of its distinct tokens that has a known term, times how often the token occurs."""
    words: csr_array
    """One row, which counts the model's words."""
    sif: Float32s
    unknown: list[str]
    """Its words that the corpus never uses."""

    @cached_property
    def terms(self) -> csr_array:
        return csr_array(np.ones((1, self.token_terms.shape[0]), np.float32)) @ self.token_terms


class SearchIndex:
    """Rows are abstracts in the corpus's order, except in `bm25`, whose rows are terms."""

    def __init__(self, results: Path) -> None:
        if not (results / INDEX).is_dir():
            raise InputError(f"{results} holds no search index; build it with: veg2vec run --cores 2 search")
        store = ArrayFolder(results / INDEX)
        self.model = SelectedModel(results)
        if store.dense("model").item() != model_fingerprint(self.model):
            raise InputError(f"the search index in {results} is for an earlier model; run the search target again")
        self.papers = store.table("papers")
        self.vocabulary = Vocabulary(TermColumns(store.table("terms")["term"]), self.model.rows)
        self.stop_words = frozenset(store.dense("stop_words").tolist())
        self.idf, self.is_concept = store.dense("idf"), store.dense("is_concept")
        self.bm25, self.tfidf, self.words = map(store.sparse, ("bm25", "tfidf", "words"))
        self.tokens, self.offsets = store.dense("tokens"), store.dense("offsets")
        self.to_terms, self.to_words = store.sparse("to_terms"), store.sparse("to_words")
        self.unit_vectors: Float32s = store.dense("unit_vectors")
        self.sif = Sif(self.unit_vectors, store.dense("sif_weights"), store.dense("sif_common"))
        self.sif_vectors: Float32s = store.dense("sif")
        self.topics = Topics(store.dense("topic_terms"), store.dense("topic_loadings"))

    def __len__(self) -> int:
        return len(self.papers)

    def parse(self, text: str) -> Question:
        if len(text) > LONGEST_QUESTION:
            raise InputError(f"a question may have {LONGEST_QUESTION:,} characters, and this has {len(text):,}")
        text = text.encode(errors="replace").decode()  # A shell passes on bytes that are not UTF-8.
        tokenized = self.model.tokenize([text])
        spelled = token_terms(tokenized.words, tokenized.concepts, self.stop_words)
        to_terms, to_words = self.vocabulary.project(tokenized.words, spelled)
        counts = tokenized.counts.astype(np.float32)
        known = np.diff(to_terms.indptr) > 0
        to_terms.data *= np.repeat(counts, np.diff(to_terms.indptr))
        words = csr_array(counts[None]) @ to_words
        unknown = [
            token.replace("_", " ")
            for token, terms, is_known in zip(tokenized.words, spelled, known, strict=True)
            if terms and not is_known
        ]
        return Question(text, to_terms[known], words, self.sif.embed(words)[0], unknown)

    def postings(self, term: int) -> tuple[Int32s, Float32s]:
        """The abstracts that have a term, and what it adds to their BM25 scores."""
        return row_entries(self.bm25, term)

    def holding(self, terms: Iterable[int]) -> Bools:
        """Which abstracts have any of these terms."""
        found = np.zeros(len(self), np.bool_)
        for term in terms:
            found[self.postings(term)[0]] = True
        return found

    def columns(self, rows: Sequence[int], *names: str) -> pa.Table:
        """Slices, because `take` would first join every batch of the text columns."""
        table = self.papers.select(names)
        return pa.concat_tables([table[:0], *(table.slice(row, 1) for row in rows)])


def model_fingerprint(model: SelectedModel) -> int:
    """Tells one trained model from another, without reading all of it."""
    return zlib.crc32(model.unit_vectors[:16].tobytes(), len(model.counts))
