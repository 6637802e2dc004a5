"""All that the results say about one pair of concepts."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.discovery.bridges import cite_halves, find_bridges
from veg2vec.discovery.links import RANKED, TODAY
from veg2vec.errors import InputError
from veg2vec.lexicon.kinds import KINDS
from veg2vec.lexicon.model import Lexicon
from veg2vec.mentions.evidence import Evidence

_QUOTE = ["id", "pmid", "year", "design", "negated", "same_sentence", "retracted", "title", "sentence"]
_UNLINKED = {"abstracts": 0, "first_year": None, "dropped_abstracts": 0}
_RANK = {"cutoff": "str", "status": "str", "rank": "Int64", "candidates": "Int64", "probability": "float64"}


@dataclass(frozen=True)
class Explanation:
    """`abstracts`, `first_year` and `evidence` come from kept abstracts."""

    subject: str
    target: str
    abstracts: int
    first_year: int | None
    dropped_abstracts: int
    unmentioned: list[str]
    pubmed_hits: int | None
    evidence: pd.DataFrame
    dropped_evidence: pd.DataFrame
    bridges: pd.DataFrame
    bridge_evidence: pd.DataFrame
    ranks: pd.DataFrame

    def to_frame(self) -> pd.DataFrame:
        """One row, in which each table is a list of dicts."""
        row = {
            name: value.to_dict("records") if isinstance(value, pd.DataFrame) else value
            for name, value in vars(self).items()
        }
        frame = pd.DataFrame([row])
        frame.insert(2, "known", self.abstracts > 0)
        return frame


class Explainer:
    def __init__(self, results: Path) -> None:
        if not (results / "mentions/pairs.parquet").is_file():
            raise InputError(
                f"{results} holds no mentions; run the 'discover' target, or name the right results folder"
            )
        self._results = results
        self._lexicon = Lexicon.load(results / "lexicon")
        self._evidence = Evidence(results)

    def explain(self, one: str, other: str, top: int = 10) -> Explanation:
        """The two may come in either order, and under any of their names."""
        if top < 1:
            raise InputError(f"top must be at least 1, not {top}")
        kinds = self._lexicon.kinds
        subject, target = sorted(map(self._concept, (one, other)), key=lambda name: KINDS.index(kinds[name]))
        if subject == target:
            raise InputError(f"'{one}' and '{other}' both name {subject}; give two different concepts")
        pair = _where(self._evidence.pairs, concept=min(subject, target), other=max(subject, target))
        (shared,) = pair.select(list(_UNLINKED)).to_pylist() or [_UNLINKED]
        bridges = find_bridges(self._evidence, pd.DataFrame({"subject": [subject], "target": [target]}), top)
        bridges, quotes = cite_halves(self._evidence, bridges)
        return Explanation(
            subject=subject,
            target=target,
            **shared,
            unmentioned=[name for name in (subject, target) if not self._is_mentioned(name)],
            pubmed_hits=self._pubmed_hits(subject, target),
            evidence=self._evidence.quote([(subject, target)], top)[_QUOTE],
            dropped_evidence=self._evidence.quote([(subject, target)], top, kept=False)[_QUOTE],
            bridges=bridges.drop(columns=["subject", "target"]),
            bridge_evidence=quotes[["concept", "bridge", *_QUOTE]],
            ranks=self._ranks(subject, target, shared["abstracts"], shared["first_year"]),
        )

    def _concept(self, name: str) -> str:
        if concept := self._lexicon.concept_named(name):
            return concept
        nearest = get_close_matches(name.lower(), self._lexicon.kinds, n=3, cutoff=0.7)
        remedy = f"did you mean {' or '.join(map(repr, nearest))}?" if nearest else "add it to the lexicon and rerun"
        raise InputError(f"'{name}' is no food, compound or effect in the lexicon; {remedy}")

    def _is_mentioned(self, concept: str) -> bool:
        code = self._evidence.mentions.index.get(concept)
        return code is not None and bool(self._evidence.abstracts[code])

    def _pubmed_hits(self, subject: str, target: str) -> int | None:
        path = self._results / "discovery/hypotheses.parquet"
        if not path.is_file():
            return None
        table = pq.ParquetFile(path).read(["subject", "effect", "pubmed_hits"])
        hits = _where(table, subject=subject, effect=target)["pubmed_hits"]
        return hits[0].as_py() if len(hits) else None

    def _ranks(self, subject: str, target: str, abstracts: int, first_year: int | None) -> pd.DataFrame:
        kinds = self._lexicon.kinds
        is_ranked = any(kinds[subject] in link.subjects and kinds[target] == link.target for link in RANKED)
        rows = []
        for cutoff, candidates in self._rankings.items() if is_ranked else ():
            rivals = _where(candidates, target=target)
            if found := _where(rivals, subject=subject).to_pylist():
                rows.append({**found[0], "cutoff": cutoff, "status": "ranked", "candidates": len(rivals)})
            else:
                known = abstracts > 0 if cutoff == TODAY else first_year is not None and first_year <= int(cutoff)
                # If both ends were ranked with others, the cutoff's own filter kept an abstract that links them.
                known |= len(rivals) > 0 and len(_where(candidates, subject=subject)) > 0
                rows.append({"cutoff": cutoff, "status": "already known" if known else "too few abstracts"})
        return pd.DataFrame(rows, columns=list(_RANK)).astype(_RANK)

    @cached_property
    def _rankings(self) -> dict[str, pa.Table]:
        folder, columns = self._results / "discovery", ["subject", "target", "rank", "probability"]
        if not (folder / "cutoffs.parquet").is_file():
            return {}
        cutoffs = [*map(str, pq.ParquetFile(folder / "cutoffs.parquet").read()["cutoff"].to_pylist()), TODAY]
        return {cutoff: pq.ParquetFile(folder / f"rankings/{cutoff}.parquet").read(columns) for cutoff in cutoffs}


def _where(table: pa.Table, **values: str) -> pa.Table:
    for column, value in values.items():
        table = table.filter(pc.equal(table[column], value))
    return table
