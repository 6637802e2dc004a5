"""Turns text into single words, batch by batch, under one growing vocabulary."""

from collections.abc import Container
from functools import lru_cache, partial
from itertools import chain

import numpy as np

from veg2vec.arrays import Int32s, Int64s
from veg2vec.text.chunks import Chunks, Texts
from veg2vec.text.sentences import sentence_ends
from veg2vec.text.species import abbreviated_genera
from veg2vec.text.tokenized import offsets_of
from veg2vec.words import MARKERS, SENTENCE_END, split_chunk

_REMEMBERED_CHUNKS = 1_000_000


class WordSplitter:
    def __init__(self, acronyms: Container[str]) -> None:
        self.index = {marker: token for token, marker in enumerate(MARKERS)}
        # Not a method, since a cache that refers to the splitter would outlive it.
        self._tokens_of = lru_cache(_REMEMBERED_CHUNKS)(partial(_chunk_tokens, self.index, acronyms))

    def split(self, texts: Texts, titles: Texts | None) -> tuple[Int32s, Int64s]:
        """The tokens of these documents, and how many each document has."""
        chunks = Chunks.split(texts, titles)
        distinct = list(map(self._tokens_of, chunks.distinct.to_pylist()))
        sizes = np.fromiter(map(len, distinct), np.int32, len(distinct))
        starts = offsets_of(sizes)
        # The spare slot is what the last chunk reads for its sentence end, before that is overwritten.
        pool = np.fromiter(chain(*distinct, [SENTENCE_END]), np.int32)

        ends = sentence_ends(chunks)
        slots = sizes[chunks.codes] + ends
        bounds = offsets_of(slots)
        tokens = pool[np.repeat(starts[chunks.codes] - bounds[:-1], slots) + np.arange(bounds[-1])]
        tokens[bounds[1:][ends] - 1] = SENTENCE_END

        initials, genera = abbreviated_genera(chunks, first_tokens=pool[starts[:-1]])
        last_word = bounds[1:] - 1 - ends
        tokens[last_word[initials]] = tokens[last_word[genera]]
        return tokens, np.diff(bounds[chunks.offsets])


def _chunk_tokens(index: dict[str, int], acronyms: Container[str], chunk: str) -> tuple[int, ...]:
    return tuple([index.setdefault(word, len(index)) for word in split_chunk(chunk, acronyms)])
