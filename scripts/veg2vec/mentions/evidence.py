"""The abstracts and sentences behind a pair of concepts."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.mentions.design import DESIGNS
from veg2vec.mentions.index import Mentions
from veg2vec.mentions.wording import is_negated
from veg2vec.text.sentences import sentence_texts
from veg2vec.text.tokenized import offsets_of

GAP = " […] "


class Evidence:
    """Looks up pairs in a results folder."""

    def __init__(self, results: Path) -> None:
        self._results = results
        self.mentions = Mentions.load(results / "mentions")
        self.papers = pq.ParquetFile(results / "mentions/papers.parquet").read().to_pandas()
        self.papers["year"] = self.papers["year"].astype("Int32")

    def best(self, pairs: Sequence[tuple[str, str]], top: int, *, kept: bool = True) -> pd.DataFrame:
        """Up to `top` abstracts for each pair, from kept abstracts or else from dropped ones.

        Those that name both concepts in one sentence come first, then stronger designs, then newer work.
        `pair` is the position in `pairs`.
        """
        eligible = self.papers["kept"].to_numpy() == kept
        found = [self._best_of(pair, eligible)[:top] for pair in pairs]
        table = pd.DataFrame(
            np.concatenate([np.zeros((0, 3), np.int64), *found]), columns=["row", "start", "end"]
        )
        table.insert(0, "pair", np.repeat(np.arange(len(pairs)), [len(part) for part in found]))
        table["same_sentence"] = table["start"] == table["end"]
        return table.join(self.papers, on="row")

    def quote(self, pairs: Sequence[tuple[str, str]], top: int, *, kept: bool = True) -> pd.DataFrame:
        """`best`, with each abstract's `title`, the `sentence` or two that name the pair, and `negated`."""
        table = self.best(pairs, top, kept=kept)
        read = _read_rows(self._results / "corpus/abstracts.parquet", table["row"].to_numpy())
        titles = read["title"].to_pylist()
        sentences = sentence_texts(read["abstract"].to_pylist(), titles)
        quotes = [
            GAP.join(texts[number] for number in sorted({start, end}))
            for texts, start, end in zip(sentences, table["start"], table["end"], strict=True)
        ]
        table = table.assign(
            title=pd.array(titles, "str"), sentence=pd.array(quotes, "str"), negated=is_negated(quotes)
        )
        return table.drop(columns=["row", "start", "end"])

    def _best_of(self, pair: tuple[str, str], eligible: Bools) -> Int64s:
        """Rows of (abstract, a sentence with one concept, the nearest sentence with the other)."""
        one, other = (self._entries(concept) for concept in pair)
        rows, sentences = self.mentions.rows, self.mentions.sentences
        one = one[eligible[rows[one]] & np.isin(rows[one], rows[other], kind="table")]
        if not len(one):
            return np.zeros((0, 3), np.int64)
        places = self._places
        after = np.searchsorted(places[other], places[one]).clip(max=len(other) - 1)
        neighbours = other[np.stack([after, (after - 1).clip(min=0)])]
        gaps = np.abs(places[neighbours] - places[one])
        nearest, gap = neighbours[gaps.argmin(axis=0), np.arange(len(one))], gaps.min(axis=0)
        # Of an abstract's sentences the last is preferred, since it tends to state the finding.
        order = np.lexsort((-sentences[one], gap, self._standing[rows[one]], gap > 0))
        order = order[np.sort(np.unique(rows[one][order], return_index=True)[1])]
        return np.stack(
            [rows[one][order], sentences[one][order], sentences[nearest][order]], 1, dtype=np.int64
        )

    def _entries(self, concept: str) -> Int64s:
        if concept not in self.mentions.index:
            return np.zeros(0, np.int64)
        return self._by_concept[self.mentions.index[concept]]

    @cached_property
    def _by_concept(self) -> list[Int64s]:
        codes = self.mentions.codes
        return np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])

    @cached_property
    def _places(self) -> Int64s:
        """Each mention's sentence on one scale, on which abstracts lie far apart."""
        return (self.mentions.rows.astype(np.int64) << 32) + self.mentions.sentences

    @cached_property
    def _standing(self) -> Int64s:
        designs = pd.Categorical(self.papers["design"], DESIGNS).codes
        return np.argsort(np.lexsort((-self.papers["year"].fillna(0).to_numpy(int), designs)))


def _read_rows(abstracts: Path, rows: Int32s) -> pa.Table:
    """Titles and abstracts of these rows, from only the row groups that hold them."""
    file = pq.ParquetFile(abstracts)
    sizes = np.array([file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)])
    starts = offsets_of(sizes)
    groups = np.searchsorted(starts, rows, side="right") - 1
    parts = [
        file.read_row_group(group, ["title", "abstract"]).take(rows[groups == group] - starts[group])
        for group in np.unique(groups).tolist()
    ]
    empty = file.schema_arrow.empty_table().select(["title", "abstract"])
    return pa.concat_tables([empty, *parts]).take(np.argsort(np.argsort(groups, kind="stable")))
