"""A workflow's abstracts and the labels that they have so far."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from veg2vec.config.relevance import RelevanceConfig
from veg2vec.errors import InputError
from veg2vec.labelling.file import LabelFile
from veg2vec.labelling.order import Order
from veg2vec.lexicon.model import Lexicon
from veg2vec.relevance.features import Features
from veg2vec.relevance.labels import held_out, lots, read_labels
from veg2vec.relevance.weak import gather_evidence, read_cues
from veg2vec.text.tokenized import TokenizedText

# More than anyone will label, and few enough to rank again after every key.
POOL = 20_000


class Study:
    def __init__(self, results: Path, config: RelevanceConfig, file: LabelFile) -> None:
        self._results, self._config, self.file = results, config, file
        self._corpus = results / "corpus" / "abstracts.parquet"
        if not (self._corpus.exists() and (results / "text" / "tokens.parquet").exists()):
            raise InputError(f"{results} holds no tokenised abstracts; run 'veg2vec run relevance --cores all' first")
        self.papers = pq.read_table(self._corpus, columns=["id", "pmid"]).to_pandas().astype({"pmid": "Int64"})
        others = [path for path in map(Path, config.labels) if path.resolve() != file.path.resolve()]
        known = read_labels(others if file.is_blank else [*others, file.path], self.papers)
        self.labels = dict(zip(known["id"], known["label"], strict=True))

    def add(self, labels: Mapping[str, str]) -> None:
        """Save labels by abstract id."""
        papers = self.papers[self.papers["id"].isin(labels)]
        if not self._fit_file(papers).all():
            raise InputError(f"{self.file.path} needs a column 'id' for abstracts that have no PMID")
        pmids = papers["pmid"].astype("str").fillna("")
        rows = zip(papers["id"], pmids, strict=True)
        self.file.add({"pmid": pmid, "id": name, "label": labels[name]} for name, pmid in rows)
        self.labels |= labels

    def undo(self, name: str) -> None:
        self.file.undo()
        del self.labels[name]

    def upcoming(self, skipped: Collection[str] = ()) -> Iterator[str]:
        """The ids of the abstracts to label next."""
        ids, order = self._pool
        places = ids.get_indexer(pd.Index(list(self.labels)))
        labels = dict(zip(places.tolist(), self.labels.values(), strict=True))
        return (ids[place] for place in order.upcoming(labels, np.flatnonzero(ids.isin(skipped)).tolist()))

    @cached_property
    def abstracts(self) -> pd.DataFrame:
        """What there is to read of each abstract that may come up, by id."""
        wanted = [("id", "in", self._pool[0].tolist())]
        table = pq.read_table(self._corpus, columns=["id", "pmid", "title", "abstract"], filters=wanted)
        abstracts: pd.DataFrame = table.to_pandas().astype({"pmid": "Int64"}).set_index("id", drop=False)
        return abstracts

    @cached_property
    def _pool(self) -> "tuple[pd.Index[str], Order]":
        """Only an abstract that names a plant can be kept, so only those are worth a label."""
        text, lexicon = TokenizedText.load(self._results / "text"), Lexicon.load(self._results / "lexicon")
        if text.ids != self.papers["id"].tolist():
            raise InputError(
                f"the corpus in {self._results} has changed; run 'veg2vec run relevance --cores all' first"
            )
        mesh = pq.read_table(self._corpus, columns=["mesh"])["mesh"]
        evidence = gather_evidence(text, mesh, lexicon, read_cues(self._config.cues_path, lexicon))
        labelled = self.papers["id"].isin(self.labels).to_numpy()
        candidates = np.flatnonzero((evidence["plants"] > 0) & self._fit_file(self.papers) & ~labelled)
        if not len(candidates):
            raise InputError(f"nothing to label: no unlabelled abstract names a plant{self._pmid_caveat()}")
        chance = lots(self.papers["id"].iloc[candidates], "order")
        rows = np.concatenate([candidates[np.argsort(chance)[:POOL]], np.flatnonzero(labelled)])
        ids = pd.Index(self.papers["id"].iloc[rows])
        return ids, Order(Features(text, evidence, labelled), rows, held_out(ids))

    def _fit_file(self, papers: pd.DataFrame) -> "pd.Series[bool]":
        return papers["pmid"].notna() | ("id" in self.file.columns)

    def _pmid_caveat(self) -> str:
        return "" if "id" in self.file.columns else f" and has a PMID ({self.file.path} has no column 'id')"
