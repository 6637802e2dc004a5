"""Joins given runs of words into single tokens. Lexicon names and learned phrases both go through here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from veg2vec.arrays import Int32s, Int64s
from veg2vec.text.kernels import compiled_when_large
from veg2vec.text.stored import TokenBatch
from veg2vec.text.tokenized import TokenizedText

_ROOT = 0
_NO_PHRASE = -1


@dataclass(frozen=True)
class Trie:
    """A joiner's runs as tokens of one vocabulary, which `index` extends by the joined words."""

    index: dict[str, int]
    starts: Int32s
    edges: Int32s
    first_edges: Int64s
    results: Int32s

    def join(self, batch: TokenBatch) -> TokenBatch:
        return TokenBatch(*_join(*batch, self.starts, self.edges, self.first_edges, self.results))


class Joiner:
    """Reads left to right and takes the longest run that starts at each word."""

    def __init__(self, runs: Iterable[tuple[Sequence[str], str]]) -> None:
        self._runs_from: dict[str, list[tuple[Sequence[str], str]]] = defaultdict(list)
        for words, joined in runs:
            self._runs_from[words[0]].append((words, joined))

    def join(self, text: TokenizedText) -> TokenizedText:
        trie = self.trie(text.index)
        return text.rewritten(map(trie.join, text.token_batches()), list(trie.index))

    def trie(self, known: Mapping[str, int]) -> Trie:
        index = dict(known)
        trie: dict[tuple[int, int], int] = {}
        phrases: dict[int, int] = {}
        # Sorted, or the numbers of the joined words would depend on Python's hash seed.
        for first in sorted(self._runs_from.keys() & known.keys()):
            for words, joined in self._runs_from[first]:
                if all(word in known for word in words):
                    state = _ROOT
                    for word in words:
                        state = trie.setdefault((state, index[word]), len(trie) + 1)
                    phrases[state] = index.setdefault(joined, len(index))

        edges = np.array(sorted((*edge, target) for edge, target in trie.items()), np.int32).reshape(-1, 3)
        first_edges = np.searchsorted(edges[:, 0], np.arange(len(trie) + 2))
        starts = np.full(len(known), _ROOT, np.int32)
        starts[edges[: first_edges[1], 1]] = edges[: first_edges[1], 2]
        results = np.full(len(trie) + 1, _NO_PHRASE, np.int32)
        results[list(phrases)] = list(phrases.values())
        return Trie(index, starts, edges, first_edges, results)


@compiled_when_large
def _join(
    tokens: Int32s, offsets: Int64s, starts: Int32s, edges: Int32s, first_edges: Int64s, results: Int32s
) -> tuple[Int32s, Int64s]:
    """Walk a trie whose sorted `edges` are (state, token, next state). No run holds a document's last marker."""
    joined = np.empty_like(tokens)
    joined_offsets = np.zeros_like(offsets)
    size = position = 0
    for document in range(1, len(offsets)):
        while position < offsets[document]:
            joined[size] = tokens[position]
            state = starts[tokens[position]]
            position += 1
            ahead = position
            while state != _ROOT:
                if results[state] != _NO_PHRASE:
                    joined[size], position = results[state], ahead
                low, high = first_edges[state], first_edges[state + 1]
                while high - low > 1:
                    middle = (low + high) // 2
                    low, high = (middle, high) if edges[middle, 1] <= tokens[ahead] else (low, middle)
                state = edges[low, 2] if low < high and edges[low, 1] == tokens[ahead] else _ROOT
                ahead += 1
            size += 1
        joined_offsets[document] = size
    return joined[:size], joined_offsets
