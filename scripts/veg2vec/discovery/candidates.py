"""The links that a slice has not made, with their features, and the file `candidates.parquet`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from veg2vec.arrays import Int64s
from veg2vec.config.discovery import DiscoveryConfig
from veg2vec.discovery.count_features import count_features
from veg2vec.discovery.links import RANKED, Link
from veg2vec.discovery.literature import Literature
from veg2vec.discovery.vector_features import VectorFeatures
from veg2vec.embeddings import Embeddings
from veg2vec.text.tokenized import TokenizedText

_PAIR = {"link": "str", "subject": "str", "target": "str", "kind": "str", "abstracts": "int32"}


@dataclass(frozen=True)
class Candidates:
    """A row for each pair. Its features are in columns `counts:<name>` and `seed<number>:<name>`."""

    table: pd.DataFrame

    def __len__(self) -> int:
        return len(self.table)

    @property
    def pairs(self) -> pd.DataFrame:
        return self.table[list(_PAIR)]

    @property
    def targets(self) -> Int64s:
        return pd.factorize(self.table["target"])[0]

    def of(self, link: Link) -> Self:
        return type(self)(self.table[self.table["link"] == link.name].reset_index(drop=True))

    @property
    def counts(self) -> pd.DataFrame:
        return self._from("counts")

    @property
    def vectors_by_seed(self) -> list[pd.DataFrame]:
        sources = dict.fromkeys(column.split(":")[0] for column in self.table.columns if column.startswith("seed"))
        return [self._from(source) for source in sources]

    @property
    def features(self) -> pd.DataFrame:
        """Those from counts, and the mean over the seeds of those from vectors."""
        first, *others = self.vectors_by_seed
        return self.counts.join(sum(others, first) / (1 + len(others)))

    def _from(self, source: str) -> pd.DataFrame:
        return self.table.filter(regex=f"^{source}:").rename(columns=lambda column: column.split(":")[1])

    def save(self, path: Path) -> None:
        self.table.to_parquet(path, index=False, use_dictionary=list(_PAIR))

    @classmethod
    def load(cls, slice_folder: Path) -> Self:
        return cls(pd.read_parquet(slice_folder / "candidates.parquet"))

    @classmethod
    def none(cls) -> Self:
        return cls(pd.DataFrame(columns=list(_PAIR)).astype(_PAIR))


def find_candidates(
    literature: Literature, text: TokenizedText, models: Sequence[Embeddings], config: DiscoveryConfig
) -> Candidates:
    seeds = [VectorFeatures(literature, text, model) for model in models]
    tables = []
    for link in RANKED:
        is_subject = literature.of_kinds(*link.subjects) & (literature.abstracts >= config.min_abstracts)
        is_target = literature.of_kinds(link.target) & (literature.abstracts >= config.min_target_abstracts)
        targets, subjects = np.nonzero(np.outer(is_target, is_subject) & (literature.shared == 0))
        columns = {
            "link": link.name,
            "subject": literature.concepts.index[subjects],
            "target": literature.concepts.index[targets],
            "kind": literature.concepts["kind"].array[subjects],
            "abstracts": literature.abstracts[subjects],
        }
        sources = {"counts": count_features(literature, link)}
        sources |= {f"seed{number}": seed.of(link) for number, seed in enumerate(seeds, 1)}
        for source, features in sources.items():
            for name, matrix in features:
                columns[f"{source}:{name}"] = np.broadcast_to(matrix, literature.shared.shape)[subjects, targets]
        tables.append(pd.DataFrame(columns).astype(_PAIR))
    return Candidates(pd.concat(tables, ignore_index=True))
