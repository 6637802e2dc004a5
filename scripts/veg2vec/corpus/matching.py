"""Decides, from keys alone, which records are the same paper and what becomes of each record."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from veg2vec.arrays import Bools, Int32s
from veg2vec.corpus.records import Kind

OUTCOMES = ("kept", "duplicate", "revised", "deleted", "no_abstract", "unavailable")
KEPT, DUPLICATE, REVISED, DELETED, NO_ABSTRACT, UNAVAILABLE = range(len(OUTCOMES))
NOTICE = -1

# A key that many different papers share identifies none, and comparing them all would take quadratic time.
_MAX_RIVALS = 20


def settle(keys: pd.DataFrame) -> pd.DataFrame:
    """Each record's `outcome`, and as `paper` the row that is kept for it, or -1.

    `keys` has a row per record in reading order, with 0 for every missing number.
    """
    is_paper = (keys["kind"] <= Kind.MEDLINE).to_numpy()
    deleted = is_paper & _deleted(keys)
    latest = _latest_revisions(keys, is_paper & ~deleted)
    replaced = latest != _rows(keys)
    content = keys[["version", "revised", "title_key", "text_key"]]
    changed = np.any([column.to_numpy() != column.to_numpy()[latest] for _, column in content.items()], axis=0)
    current = is_paper & ~deleted & ~replaced
    has_text = (keys["text_key"] != 0).to_numpy()

    groups = _groups(keys, current)
    paper = _kept_rows(keys, groups, current & has_text)[groups[latest]]
    paper[~is_paper | deleted] = -1

    outcome = np.select(
        [keys["kind"] == Kind.UNAVAILABLE, ~is_paper, deleted, changed, ~has_text, paper == _rows(keys)],
        np.array([UNAVAILABLE, NOTICE, DELETED, REVISED, NO_ABSTRACT, KEPT], np.int8),
        np.int8(DUPLICATE),
    )
    return pd.DataFrame({"outcome": outcome, "paper": paper})


def _rows(keys: pd.DataFrame) -> Int32s:
    return np.arange(len(keys), dtype=np.int32)


def _sharing_a_pmid(keys: pd.DataFrame, among: Bools) -> Bools:
    """Few records do, and sorting finds them in far less memory than a hash table takes."""
    pmids = np.sort(keys["pmid"].to_numpy()[among])
    repeated = pmids[1:][(pmids[1:] == pmids[:-1]) & (pmids[1:] != 0)]
    return np.asarray(among & keys["pmid"].isin(repeated))


def _deleted(keys: pd.DataFrame) -> Bools:
    """A deletion removes that version of the PMID, unless NLM has sent the record again since."""
    noticed = keys["pmid"][(keys["kind"] == Kind.DELETION) & (keys["pmid"] != 0)]
    named = keys[["pmid", "version", "kind"]][keys["pmid"].isin(noticed)]
    citation = named["pmid"].astype(np.int64) * 2**30 + named["version"]
    notices = citation[named["kind"] == Kind.DELETION].drop_duplicates(keep="last")
    deleted_at = citation.map(pd.Series(notices.index, notices.to_numpy()))
    sent_again = citation[(named["kind"] == Kind.MEDLINE) & (named.index > deleted_at)]
    deleted = np.zeros(len(keys), bool)
    deleted[named.index] = (named.index < deleted_at) | (deleted_at.notna() & ~citation.isin(sent_again))
    return deleted


def _latest_revisions(keys: pd.DataFrame, present: Bools) -> Int32s:
    """For each of NLM's records the row of its PMID's latest, and for any other record its own row."""
    is_repeated = _sharing_a_pmid(keys, present & (keys["kind"] == Kind.MEDLINE).to_numpy())
    repeated = keys[["pmid", "version", "revised"]][is_repeated].sort_values(["version", "revised"], kind="stable")
    latest = _rows(keys)
    latest[repeated.index] = repeated.index.to_series().groupby(repeated["pmid"]).transform("last")
    return latest


def _kept_rows(keys: pd.DataFrame, groups: Int32s, candidates: Bools) -> Int32s:
    """For each group its best candidate, or -1: NLM's record, then the most detailed, then the first."""
    kept = np.where(candidates, _rows(keys), np.int32(-1))
    contested = np.zeros(len(keys), bool)
    contested[groups[groups != _rows(keys)]] = True
    rivals = keys[["kind", "detail"]][candidates & contested[groups]]
    best = rivals.sort_values(["kind", "detail"], ascending=False, kind="stable").index.to_numpy()
    won, first = np.unique(groups[best], return_index=True)
    kept[won] = best[first]
    return kept


@dataclass(slots=True)
class _Identity:
    """What is known so far of one paper."""

    pmid: int
    doi_key: int
    year: int
    title_key: int
    source: int
    id_key: int

    def admits(self, other: "_Identity", shared: str) -> bool:
        """Whether the two are one paper, given that they have the same `shared` key."""
        same_file = self.source == other.source
        if _differ(self.pmid, other.pmid) or _differ(self.doi_key, other.doi_key):
            return False
        if shared == "doi_key":
            # All the abstracts of a conference can have the DOI of their supplement.
            return not (same_file and _differ(self.title_key, other.title_key))
        if same_file and _differ(self.id_key, other.id_key):
            return False
        return shared == "text_key" or not _differ(self.year, other.year) or abs(self.year - other.year) == 1

    def absorb(self, other: "_Identity") -> None:
        self.pmid, self.doi_key = self.pmid or other.pmid, self.doi_key or other.doi_key
        if other.id_key and not self.id_key:
            self.source, self.id_key = other.source, other.id_key


def _differ(first: int, second: int) -> bool:
    return bool(first and second and first != second)


def _groups(keys: pd.DataFrame, current: Bools) -> Int32s:
    """For each record, a row that stands for its paper. Only records without a PMID need other keys."""
    groups = _rows(keys)
    pmids = keys["pmid"][_sharing_a_pmid(keys, current)]
    groups[pmids.index] = pmids.index.to_series().groupby(pmids).transform("first")
    columns = [keys[name].to_numpy() for name in _Identity.__slots__]
    identities: dict[int, _Identity] = {}

    def root(row: int) -> int:
        while groups[row] != row:
            row = int(groups[row])
        if row not in identities:
            identities[row] = _Identity(*(int(column[row]) for column in columns))
        return row

    for shared in ("text_key", "doi_key", "title_key"):
        sought = keys[shared][current & (keys[shared] != 0) & (keys["pmid"] == 0)]
        values = keys[shared][current & keys[shared].isin(sought)]
        rivals: dict[int, list[int]] = defaultdict(list)
        repeated = values[values.duplicated(keep=False)]
        for row, value in zip(repeated.index.tolist(), repeated.tolist(), strict=True):
            own = root(row)
            others = (root(other) for other in rivals[value][:_MAX_RIVALS])
            match = next((o for o in others if o == own or identities[o].admits(identities[own], shared)), own)
            if match == own:
                rivals[value].append(own)
            else:
                identities[match].absorb(identities[own])
                groups[own] = match
    while (groups[groups] != groups).any():
        groups = groups[groups]
    return groups
