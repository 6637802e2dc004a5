"""The abstracts and sentences behind pairs of concepts."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Bools, Int64s
from veg2vec.mentions.design import DESIGNS
from veg2vec.mentions.index import Mentions
from veg2vec.mentions.papers import read_papers
from veg2vec.mentions.wording import is_negated
from veg2vec.text.sentences import sentence_texts
from veg2vec.text.tokenized import offsets_of

GAP = " […] "
PAIRS_PER_BATCH = 1000
# A mention's place is its row times this, plus its sentence. Abstracts thus lie further apart than sentences.
_ROW_STRIDE = 1 << 21


class Evidence:
    """Looks up pairs in a results folder."""

    def __init__(self, results: Path) -> None:
        self._results = results
        self.mentions = Mentions.load(results / "mentions")
        self.papers = read_papers(results / "mentions")

    def best(self, pairs: Sequence[tuple[str, str]], top: int, *, kept: bool = True) -> pd.DataFrame:
        """Up to `top` abstracts for each pair, from kept abstracts or else from dropped ones.

        They are ordered by having a PMID, then by naming both in one sentence, then by design, then newest first.
        `pair` is the position in `pairs`, and `start` and `end` number the sentences that name it.
        """
        places = _Places(self.mentions, self.papers["kept"].to_numpy() == kept)
        lacks_pmid = self.papers["pmid"].isna().to_numpy()
        batches = []
        for first in range(0, max(len(pairs), 1), PAIRS_PER_BATCH):
            found = places.meetings(pairs[first : first + PAIRS_PER_BATCH])
            found = found.assign(pair=found["pair"] + first, same_sentence=found["start"] == found["end"])
            # Of an abstract's sentences the last is preferred, since it tends to state the finding.
            keys = -found["end"], found["end"] - found["start"], self._standing[found["row"]]
            found = found.iloc[np.lexsort((*keys, ~found["same_sentence"], lacks_pmid[found["row"]], found["pair"]))]
            batches.append(found.drop_duplicates(["pair", "row"]).groupby("pair").head(top))
        return pd.concat(batches, ignore_index=True).join(self.papers, on="row")

    def quote(self, pairs: Sequence[tuple[str, str]], top: int, *, kept: bool = True) -> pd.DataFrame:
        """`best`, with each abstract's `title`, the `sentence` or two that name the pair, and `negated`."""
        table = self.best(pairs, top, kept=kept)
        rows, positions = np.unique(table["row"], return_inverse=True)
        read = _read_rows(self._results / "corpus/abstracts.parquet", rows)
        sentences = sentence_texts(read["abstract"], read["title"]) if len(rows) else []
        quotes = [
            GAP.join(sentences[position][number] for number in sorted({start, end}))
            for position, start, end in zip(positions, table["start"], table["end"], strict=True)
        ]
        return table.drop(columns=["row", "start", "end"]).assign(
            title=read["title"].take(positions).to_pandas(),
            sentence=pd.array(quotes, "str"),
            negated=is_negated(quotes),
        )

    @cached_property
    def _standing(self) -> Int64s:
        designs = pd.Categorical(self.papers["design"], DESIGNS).codes
        return np.argsort(np.lexsort((-self.papers["year"].fillna(0).to_numpy(int), designs)))


class _Places:
    """The mentions in some abstracts as one sorted array of keys: by concept, then by place."""

    def __init__(self, mentions: Mentions, abstracts: Bools) -> None:
        self._index = mentions.index
        self._concept_stride = mentions.corpus_size * _ROW_STRIDE
        places = mentions.rows.astype(np.int64) * _ROW_STRIDE + mentions.sentences
        keys = mentions.codes.astype(np.int64) * self._concept_stride + places
        self._keys = np.sort(keys[abstracts[mentions.rows]])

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


def _read_rows(abstracts: Path, rows: Int64s) -> pa.Table:
    """Titles and abstracts of these ascending rows, from only the row groups that hold them."""
    file, columns = pq.ParquetFile(abstracts), ["title", "abstract"]
    sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
    starts = offsets_of(np.array(sizes))
    groups = np.searchsorted(starts, rows, side="right") - 1
    parts = [
        file.read_row_group(group, columns).take(rows[groups == group] - starts[group])
        for group in np.unique(groups).tolist()
    ]
    return pa.concat_tables([file.schema_arrow.empty_table().select(columns), *parts])
