"""The selected model, as later stages and queries see it."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s, Int64s
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.errors import InputError
from veg2vec.lexicon.model import Lexicon
from veg2vec.lexicon.spellings import without_authors
from veg2vec.phrases.phraser import Phraser
from veg2vec.text.chunks import Texts
from veg2vec.text.tokenized import TokenizedText
from veg2vec.text.tokenizer import Tokenizer

LONGEST_TERM = 200
_SUGGESTIONS = 5
_SIMILAR_SPELLING = 0.7


class _WordRows(Mapping[str, int]):
    """Finds a word by scanning, which soon ends, since the commonest come first."""

    def __init__(self, words: pa.ChunkedArray) -> None:
        self._words = words

    def __getitem__(self, word: str) -> int:
        if (row := int(pc.index(self._words, word).as_py())) < 0:
            raise KeyError(word)
        return row

    def __iter__(self) -> Iterator[str]:
        yield from self._words.to_pylist()

    def __len__(self) -> int:
        return len(self._words)


class SelectedModel:
    """`rows` finds a few words at once, whereas `index` takes time to build and then finds many faster."""

    def __init__(self, results: Path) -> None:
        self.results = results
        self._folder = results / "selected"
        if not (self._folder / "vectors.parquet").exists():
            raise InputError(f"{results} holds no trained model; run the workflow, or give its results folder")
        vocabulary = pq.ParquetFile(self._folder / "vectors.parquet").read(["word", "count"])
        self._words = vocabulary["word"]
        self.rows: Mapping[str, int] = _WordRows(self._words)
        self.counts: Int64s = vocabulary["count"].to_numpy()

    @cached_property
    def words(self) -> list[str]:
        return list(self._words.to_pylist())

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def name_rows(self) -> dict[str, int]:
        """The rows of the lexicon's names."""
        rows = np.flatnonzero(pc.is_in(self._words, pa.array(list(self.lexicon.token_concepts), pa.string())))
        return dict(zip(self.words_at(rows), rows.tolist(), strict=True))

    def words_at(self, rows: Int64s) -> list[str]:
        return list(self._words.take(rows).to_pylist())

    @cached_property
    def settings(self) -> dict[str, Any]:
        return dict(json.loads((self._folder / "settings.json").read_bytes()))

    @cached_property
    def embeddings(self) -> Embeddings:
        return Embeddings.load(self._folder / "vectors.parquet")

    @cached_property
    def unit_vectors(self) -> Float32s:
        return np.asarray(np.load(self._folder / "unit_vectors.npy", mmap_mode="r"))

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self.results / "lexicon")

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.lexicon)

    @cached_property
    def phraser(self) -> Phraser:
        return Phraser.load(self._folder / "phrases.parquet")

    def tokenize(self, texts: Texts, assume_food: bool = True) -> TokenizedText:
        """The steps that the training text went through."""
        text = self.tokenizer.tokenize(texts, assume_food=assume_food)
        # Preparing every phrase of a large corpus would take far longer than joining those of a question.
        may_occur = pc.is_in(self._phrase_openings, _openings(pa.array(text.words, pa.string())))
        return Phraser(self.phraser.table.filter(may_occur)).apply(text)

    @cached_property
    def _phrase_openings(self) -> pa.ChunkedArray:
        return _openings(self.phraser.table["phrase"])

    def find(self, term: str) -> str | None:
        """The vocabulary's token for a typed term, if it has one."""
        if term.islower() and term in self.name_rows:
            return term
        tokens = (self._species(term), self._spell(term), term)
        return next((token for token in tokens if token and token in self.rows), None)

    def token(self, term: str) -> str:
        if (token := self.find(term)) is None:
            raise InputError(self.explain_unknown(term))
        return token

    def direction(self, term: str) -> tuple[str, Float32s]:
        """A term's token and unit vector. A fastText model builds one for an unseen word from its spelling."""
        if (token := self.find(term)) is not None:
            return token, self.unit_vectors[self.rows[token]]
        from veg2vec.models.subwords import unseen_vector  # Only this rare path needs the models stage.

        token = self._spell(term)
        if not token or (vector := unseen_vector(self._folder / "subwords.parquet", token)) is None:
            raise InputError(self.explain_unknown(term))
        return token, unit_rows(vector)

    def explain_unknown(self, term: str) -> str:
        from rapidfuzz import distance, process

        token = self._spell(term)
        concepts = self.lexicon.token_concepts
        synonyms = [name for name, concept in concepts.items() if concept == concepts.get(token)]
        scorer = distance.OSA.normalized_similarity
        alike = process.extract(token, self.words, scorer=scorer, score_cutoff=_SIMILAR_SPELLING, limit=_SUGGESTIONS)
        parts = self.tokenize([term]).document(0)
        options = [word for word in (*synonyms, *(word for word, _, _ in alike), *parts) if word in self.rows]
        problem = "is in the lexicon, but not in the training text" if synonyms else "is not in the model's vocabulary"
        advice = f". Did you mean: {', '.join(list(dict.fromkeys(options))[:_SUGGESTIONS])}?" if options else "."
        return f"{term!r} {problem}{advice}"

    def _species(self, term: str) -> str | None:
        """The lexicon's token for "Allium cepa L." or "A. cepa", where only one species fits."""
        if short := re.fullmatch(r"([A-Za-z])\. ?([a-z-]+)(?: L\.?)?", term.strip()):
            pattern = f"{short[1].lower()}[a-z]+_{short[2]}"
        else:
            pattern = re.escape(self._spell(without_authors(term)))
        species = (token for token, kind in self.lexicon.token_kinds.items() if kind == "species")
        fitting = [token for token in species if re.fullmatch(pattern, token)]
        return fitting[0] if len(fitting) == 1 else None

    def _spell(self, term: str) -> str:
        """A term is one token or none, and a learned phrase is its words joined, so no phraser is needed."""
        if len(term) > LONGEST_TERM:
            raise InputError(f"A term may have at most {LONGEST_TERM} characters, and this one has {len(term)}.")
        return "_".join(self.tokenizer.tokenize([term], assume_food=True).document(0))


def _openings(tokens: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """The first word of each token."""
    return pc.list_element(pc.split_pattern(tokens, "_", max_splits=1), 0)
