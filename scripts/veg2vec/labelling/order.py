"""The order in which abstracts are offered."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count

import numpy as np

from veg2vec.arrays import Bools, Float64s, Int64s
from veg2vec.relevance.features import Features
from veg2vec.relevance.labels import DOUBTFUL, RELEVANT, TEST_SHARE
from veg2vec.relevance.tuning import Examples, fit, probabilities

SHORTLIST = 50
RANDOM_EVERY = round(1 / TEST_SHARE)


class Order:
    """Chooses among `rows`, the corpus's candidates in random order, and knows each by its place in them.

    Those that are `reserved` for testing come only by chance, one in five, and never reach the model.
    """

    def __init__(self, features: Features, rows: Int64s, reserved: Bools) -> None:
        self._rows, self._reserved = rows, reserved
        self._support = features.support
        self._features = features.of(rows)
        # The words' columns come first, and cutting them out saves a pass over the text.
        self._words = self._features[:, : features.words_of(rows[:0]).shape[1]]

    def upcoming(self, labels: Mapping[int, str], skipped: Collection[int] = ()) -> Iterator[int]:
        waiting = ~np.isin(np.arange(len(self._rows)), [*labels, *skipped])
        random = iter(np.flatnonzero(waiting & self._reserved).tolist())
        informative = self._informative(labels, np.flatnonzero(waiting & ~self._reserved))
        for turn in count(len(labels) + 1):
            streams = (informative, random) if turn % RANDOM_EVERY else (random, informative)
            choice = next((place for stream in streams for place in stream), None)
            if choice is None:
                return
            yield choice

    def _informative(self, labels: Mapping[int, str], candidates: Int64s) -> Iterator[int]:
        """Of the most uncertain abstracts, the best mix of doubt and of being unlike all earlier ones."""
        doubt = self._doubt(labels)
        waiting = candidates[np.argsort(-doubt[candidates], kind="stable")].tolist()
        seen = [place for place in labels if not self._reserved[place]]
        while waiting:
            shortlist = waiting[:SHORTLIST]
            likeness = (self._words[shortlist] @ self._words[seen].T).toarray().max(axis=1, initial=0)
            seen.append(waiting.pop(np.argmax(doubt[shortlist] * (1 - likeness))))
            yield seen[-1]

    def _doubt(self, labels: Mapping[int, str]) -> Float64s:
        """1 where the classifier cannot tell, and 0 where it is sure."""
        places = [place for place, label in labels.items() if label != DOUBTFUL and not self._reserved[place]]
        relevant = np.array([labels[place] == RELEVANT for place in places], bool)
        known = Examples(self._rows[places], self._features[places], relevant, np.ones(len(places)))
        known += self._support
        if len(set(known.relevant)) < 2:
            return np.ones(len(self._rows))
        return np.asarray(1 - 2 * np.abs(probabilities(fit(known), self._features) - 0.5))
