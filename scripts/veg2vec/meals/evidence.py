"""A span's likeliest foods under the usage estimates, and the features on which they are reranked."""

import numpy as np
from scipy import sparse

from veg2vec.arrays import Float32s, Int64s
from veg2vec.meals.similarity import best_columns
from veg2vec.meals.terms import Kind
from veg2vec.meals.usage import ESTIMATES, Usage

# Words, pairs and prefixes repeat one another, so their summed odds overstate the case.
_SEARCH_TEMPER = 0.5
_NEIGHBOUR_SHARE = 0.3


class Evidence:
    """Both methods take a span-by-term matrix whose entries are Kinds."""

    def __init__(self, usage: Usage, rarity: Float32s, traits: Float32s) -> None:
        self._usage, self._rarity, self._traits = usage, rarity, traits
        self._weights = usage.table(usage.search_weights * _SEARCH_TEMPER)
        self._rows = usage.table(np.arange(1, len(usage.foods) + 1))
        self._log_counts = np.log1p(usage.counts)
        popularity = usage.counts[:, 0] + _NEIGHBOUR_SHARE * (usage.counts[:, 1] + 1)
        self._prior = np.log(popularity) + _SEARCH_TEMPER * usage.silence[:, -1]

    def search(self, spans: sparse.csr_array) -> Int64s:
        """Each span's candidates, from the whole database."""
        names = spans.sign() - (spans >= Kind.NEARBY)

        def scores(block: slice) -> Float32s:
            dense: Float32s = (names[block] @ self._weights).toarray()
            dense += self._prior
            return dense

        return best_columns(scores, spans.shape[0], len(self._prior))[0]

    def features(self, spans: sparse.csr_array, candidates: Int64s) -> Float32s:
        """Spans by candidates by features."""
        count, width = candidates.shape
        sums, term_counts = self._sum_by_kind(spans, candidates)
        odds, silences = sums[..., :ESTIMATES], sums[..., ESTIMATES : 2 * ESTIMATES]
        odds = odds + term_counts[:, None, :, None] * self._usage.unseen[candidates][:, :, None]
        in_descriptions = slice(Kind.PREFIX)
        comparable = np.concatenate(
            [
                odds[:, :, in_descriptions].reshape(count, width, Kind.PREFIX * ESTIMATES),
                odds[:, :, Kind.PREFIX :, 1:].reshape(count, width, (len(Kind) - Kind.PREFIX) * (ESTIMATES - 1)),
                self._usage.silence[candidates] - silences[:, :, : Kind.PAIR].sum(axis=2),
                self._log_counts[candidates],
            ],
            axis=2,
        )
        return np.concatenate(
            [
                comparable - comparable.max(axis=1, keepdims=True),
                self._log_counts[candidates],
                sums[:, :, in_descriptions, -2],
                sums[:, :, in_descriptions, -1],
                np.broadcast_to(term_counts[:, None, :1], (count, width, 1)),
                self._traits[candidates],
            ],
            axis=2,
        )

    def _sum_by_kind(self, spans: sparse.csr_array, candidates: Int64s) -> tuple[Float32s, Float32s]:
        """Spans by candidates by kinds by values, the last being the rarity that a description lacks."""
        count, width = candidates.shape
        span = np.repeat(np.arange(count), np.diff(spans.indptr))
        rows = self._rows[np.repeat(spans.indices, width), candidates[span].ravel()]
        values = self._usage.values[rows].reshape(len(span), width, -1)
        lacking = (1 - values[..., -1:]) * self._rarity[spans.indices, None, None]
        values = np.concatenate([values, lacking], axis=2).reshape(len(span), -1)
        cells = (span * len(Kind) + spans.data.astype(np.intp) - 1, np.arange(len(span)))
        by_kind = sparse.csr_array((np.ones(len(span), np.float32), cells), (count * len(Kind), len(span)))
        sums = (by_kind @ values).reshape(count, len(Kind), width, -1).transpose(0, 2, 1, 3)
        return sums, by_kind.sum(axis=1).reshape(count, len(Kind))
