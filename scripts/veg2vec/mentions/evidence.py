"""The abstracts and sentences behind pairs of concepts."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.arrays import Bools, Float32s, Int64s
from veg2vec.mentions.design import DESIGNS
from veg2vec.mentions.index import Mentions
from veg2vec.mentions.papers import read_papers
from veg2vec.mentions.quotes import Quoter
from veg2vec.mentions.wording import is_negated
from veg2vec.text.tokenized import offsets_of

PAIRS_PER_BATCH = 1000
# A mention's place is its row times this, plus its sentence. Abstracts thus lie further apart than sentences.
_ROW_STRIDE = 1 << 21
_YEARS = 10_000


class Evidence:
    """Looks up pairs in a results folder."""

    def __init__(self, results: Path) -> None:
        self._results = results
        self.mentions = Mentions.load(results / "mentions")
        self.papers = read_papers(results / "mentions")

    @cached_property
    def pairs(self) -> pa.Table:
        return pq.ParquetFile(self._results / "mentions/pairs.parquet").read()

    @cached_property
    def abstracts(self) -> Int64s:
        """How many kept abstracts name each of the mentions' concepts."""
        return self._kept.count_abstracts()

    @cached_property
    def shared_abstracts(self) -> Float32s:
        """Concepts by concepts: how many kept abstracts name both. The diagonal is zero."""
        concepts = pa.array(self.mentions.concepts, pa.string())
        ones, others = (np.asarray(pc.index_in(self.pairs[end], concepts)) for end in ("concept", "other"))
        shared = np.zeros((len(concepts), len(concepts)), np.float32)
        shared[ones, others] = shared[others, ones] = self.pairs["abstracts"].to_numpy()
        return shared

    def best(self, pairs: Sequence[tuple[str, str]], top: int, *, kept: bool = True) -> pd.DataFrame:
        """Up to `top` abstracts for each pair, from kept abstracts or else from dropped ones.

        They are ordered by having a PMID, then by naming both in one sentence, then by design, then newest first.
        `pair` is the position in `pairs`, and `start` and `end` number the sentences that name it.
        """
        places = self._kept if kept else self._dropped
        lacks_pmid = self.papers["pmid"].isna().to_numpy()
        batches = []
        for first in range(0, max(len(pairs), 1), PAIRS_PER_BATCH):
            found = places.meetings(pairs[first : first + PAIRS_PER_BATCH])
            found = found.assign(pair=found["pair"] + first, same_sentence=found["start"] == found["end"])
            # Of an abstract's sentences the last is preferred, since it tends to state the finding.
            keys = -found["end"], found["end"] - found["start"], found["row"], self._standing[found["row"]]
            found = found.iloc[np.lexsort((*keys, ~found["same_sentence"], lacks_pmid[found["row"]], found["pair"]))]
            batches.append(found.drop_duplicates(["pair", "row"]).groupby("pair").head(top))
        table = pd.concat(batches, ignore_index=True)
        return pd.concat([table, self.papers.take(table["row"].to_numpy()).reset_index(drop=True)], axis=1)

    def quote(self, pairs: Sequence[tuple[str, str]], top: int, *, kept: bool = True) -> pd.DataFrame:
        """`best`, with each abstract's `title`, the `sentence` or two that name the pair, and `negated`."""
        table = self.best(pairs, top, kept=kept)
        titles, quotes = self._quoter.quote(*(table.pop(column).to_numpy() for column in ("row", "start", "end")))
        return table.assign(title=pd.array(titles, "str"), sentence=pd.array(quotes, "str"), negated=is_negated(quotes))

    @cached_property
    def _quoter(self) -> Quoter:
        return Quoter(self._results / "corpus/abstracts.parquet")

    @cached_property
    def _kept(self) -> "_Places":
        return _Places(self.mentions, self.papers["kept"].to_numpy())

    @cached_property
    def _dropped(self) -> "_Places":
        return _Places(self.mentions, ~self.papers["kept"].to_numpy())

    @cached_property
    def _standing(self) -> Int64s:
        """Lower for a stronger design, and then for a later year."""
        designs = np.asarray(pc.index_in(pa.array(self.papers["design"]), pa.array(DESIGNS)), np.int64)
        return designs * _YEARS - self.papers["year"].to_numpy(np.int64, na_value=0)


class _Places:
    """The mentions in some abstracts as one sorted array of keys: by concept, then by place."""

    def __init__(self, mentions: Mentions, abstracts: Bools) -> None:
        self._index = mentions.index
        self._concept_stride = mentions.corpus_size * _ROW_STRIDE
        chosen = np.flatnonzero(abstracts[mentions.rows])
        places = mentions.rows[chosen].astype(np.int64) * _ROW_STRIDE + mentions.sentences[chosen]
        self._keys = np.sort(mentions.codes[chosen].astype(np.int64) * self._concept_stride + places)

    def count_abstracts(self) -> Int64s:
        is_first = np.diff(self._keys // _ROW_STRIDE, prepend=-1) > 0
        return np.bincount(self._keys[is_first] // self._concept_stride, minlength=len(self._index))

    def meetings(self, pairs: Sequence[tuple[str, str]]) -> pd.DataFrame:
        """Each mention of a pair's rarer concept, with the other's nearest one in the same abstract."""
        codes = np.array([[self._index.get(name, -1) for name in pair] for pair in pairs], np.int64)
        bases = codes.reshape(-1, 2) * self._concept_stride
        starts = np.searchsorted(self._keys, bases)
        sizes = np.searchsorted(self._keys, bases + self._concept_stride) - starts
        each, rarer = np.arange(len(pairs)), sizes.argmin(axis=1)
        counts = sizes[each, rarer]
        pair = np.repeat(each, counts)
        entries = np.arange(len(pair)) + (starts[each, rarer] - offsets_of(counts)[:-1])[pair]

        own = self._keys[entries] % self._concept_stride
        wanted = own + bases[each, 1 - rarer][pair]
        after = np.searchsorted(self._keys, wanted)
        ahead, behind = (self._keys.take(entry, mode="clip") - wanted for entry in (after, after - 1))
        other = own + np.where(np.abs(ahead) < np.abs(behind), ahead, behind)
        met = own // _ROW_STRIDE == other // _ROW_STRIDE
        start, end = np.sort([own[met], other[met]], axis=0) % _ROW_STRIDE
        return pd.DataFrame({"pair": pair[met], "row": own[met] // _ROW_STRIDE, "start": start, "end": end})
