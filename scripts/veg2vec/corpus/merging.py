"""Merges the sources' parts into one table, holding only keys in memory, and accounts for every record."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.corpus.matching import DUPLICATE, KEPT, NO_ABSTRACT, NOTICE, OUTCOMES, settle
from veg2vec.corpus.parts import PART, ROW_GROUP
from veg2vec.corpus.records import ABSTRACTS, Kind
from veg2vec.corpus.tabular import PMID_LIST_ADVICE
from veg2vec.errors import InputError
from veg2vec.progress import progress

_CONTENT = ["title", "abstract", "journal", "mesh", "publication_types"]
_ONLY_FOR_MATCHING = ["version", "revised", "doi_key", "title_key", "id_key", "detail"]

logger = logging.getLogger(__name__)


def merge_parts(parts: Mapping[str, Path], abstracts: Path, account: Path, left_out: Path) -> None:
    """`parts` maps each source's name to its part, in the order in which updates apply."""
    keys = _all_keys(parts.values())
    keys = keys.join(settle(keys)).drop(columns=_ONLY_FOR_MATCHING)
    papers = _papers(keys)
    counts = _account(keys, papers, list(parts))
    if papers.empty:
        raise InputError(_why_empty(counts))
    with pq.ParquetWriter(abstracts, ABSTRACTS, compression="zstd") as writer:
        written = 0
        for content in _regrouped(_kept_content(parts, keys)):
            identity = pa.Table.from_pandas(papers.iloc[written : written + len(content)])
            columns = {name: (content if name in _CONTENT else identity)[name] for name in ABSTRACTS.names}
            writer.write_table(pa.table(columns).cast(ABSTRACTS))
            written += len(content)
    counts.to_parquet(account, index=False)
    _left_out(keys, papers, list(parts)).to_parquet(left_out, index=False)
    totals = counts[list(OUTCOMES)].sum()
    reasons = " + ".join(f"{count:,} {str(name).replace('_', ' ')}" for name, count in totals.items() if count)
    logger.info("%s records read = %s", f"{totals.sum():,}", reasons)


def _all_keys(parts: Iterable[Path]) -> pd.DataFrame:
    table = pa.concat_tables(_keys(part, source) for source, part in enumerate(parts))
    # Each column is freed as it is converted, so that the keys are never in memory twice.
    keys: pd.DataFrame = table.to_pandas(split_blocks=True, self_destruct=True, use_threads=False)
    return keys


def _keys(part: Path, source: int) -> pa.Table:
    table = pq.ParquetFile(part).read([name for name in PART.names if name not in _CONTENT], use_threads=False)
    return pa.table(
        dict(zip(table.column_names, table.columns, strict=True))
        | {name: table[name].cast(pa.large_string()) for name in ("id", "doi")}
        | {
            "pmid": table["pmid"].fill_null(0).cast(pa.int32()),
            "year": table["year"].fill_null(0).cast(pa.int16()),
            "source": np.full(len(table), source, np.int32),
            "id_key": pc.dictionary_encode(table["id"].combine_chunks()).indices.fill_null(-1).to_numpy() + 1,
        }
    )


def _papers(keys: pd.DataFrame) -> pd.DataFrame:
    """The identifiers, year and retraction of each kept record, completed from its duplicates."""
    papers = _details(keys, keys["outcome"] == KEPT)
    others = keys["outcome"].isin((DUPLICATE, NO_ABSTRACT)) & (keys["paper"] >= 0)
    owners = keys["paper"][others]
    members = pd.concat([papers[papers.index.isin(owners)], _details(keys, others).set_index(owners)])
    completed = members.groupby(level=0).agg(
        {"id": "first", "pmid": "first", "doi": "first", "year": "min", "retracted": "any"}
    )
    is_completed = papers.index.isin(completed.index)
    for name, column in completed.items():
        papers.loc[is_completed, name] = column.array
    papers["retracted"] |= papers["pmid"].isin(keys.loc[keys["kind"] == Kind.RETRACTION, "pmid"])
    return papers.assign(id=_unique_ids(papers, keys["text_key"]))


def _details(keys: pd.DataFrame, rows: pd.Series) -> pd.DataFrame:
    details = keys[["id", "pmid", "doi", "year", "retracted"]][rows]
    return details.assign(**{name: details[name].astype("Int32").mask(details[name] == 0) for name in ("pmid", "year")})


def _unique_ids(papers: pd.DataFrame, text_keys: pd.Series) -> pd.Series:
    """The first of the own id, PMID, DOI and text digest that no other paper could claim."""
    pmid_texts = pa.array(papers["pmid"]).cast(pa.large_string())
    all_ids: pd.Series = pmid_texts.to_pandas().astype("str").set_axis(papers.index)
    # No two papers have one PMID, so those that go by it need no check.
    is_open = papers["id"].notna() | papers["pmid"].isna()
    own, pmids = papers["id"][is_open], all_ids[is_open]
    taken = pmid_texts.filter(pc.is_in(pmid_texts, pa.array(own.dropna())))
    is_a_pmid = np.asarray(pc.is_in(pa.array(own), taken))
    own = own.mask(own.duplicated(keep=False) | (is_a_pmid & (own != pmids)))
    ids = own.fillna(pmids).fillna(papers["doi"][is_open])
    unnamed = ids.index[ids.isna() | ids.duplicated()]
    digests = pd.Series([f"text-{key % 2**64:016x}" for key in text_keys[unnamed]], unnamed, dtype="str")
    repeat = digests.groupby(digests).cumcount()
    ids[unnamed] = digests.mask(repeat > 0, digests + "-" + (repeat + 1).astype("str"))
    all_ids[is_open] = ids.array
    return all_ids


def _kept_content(parts: Mapping[str, Path], keys: pd.DataFrame) -> Iterator[pa.Table]:
    kept, start = (keys["outcome"] == KEPT).to_numpy(), 0
    for part in progress(parts.values(), "Merging sources", len(parts)):
        with pq.ParquetFile(part) as file:
            for group in range(file.num_row_groups):
                table = file.read_row_group(group, _CONTENT)
                yield table.filter(kept[start : start + len(table)])
                start += len(table)


def _regrouped(tables: Iterator[pa.Table]) -> Iterator[pa.Table]:
    pending = next(tables)
    for table in tables:
        pending = pa.concat_tables([pending, table])
        while len(pending) > ROW_GROUP:
            yield pending[:ROW_GROUP]
            pending = pending[ROW_GROUP:]
    yield pending


def _account(keys: pd.DataFrame, papers: pd.DataFrame, sources: list[str]) -> pd.DataFrame:
    def per_source(rows: pd.Series | pd.Index) -> np.ndarray:
        return np.bincount(keys["source"][rows], minlength=len(sources))

    return pd.DataFrame(
        {
            "source": sources,
            "read": per_source(keys["outcome"] != NOTICE),
            **{name: per_source(keys["outcome"] == code) for code, name in enumerate(OUTCOMES)},
            "retracted": per_source(papers.index[papers["retracted"]]),
            "deletion_notices": per_source(keys["kind"] == Kind.DELETION),
        }
    )


def _left_out(keys: pd.DataFrame, papers: pd.DataFrame, sources: list[str]) -> pd.DataFrame:
    rows = keys[["source", "pmid", "doi", "outcome", "paper"]][keys["outcome"] > KEPT]
    records_before = np.r_[0, np.cumsum(keys["outcome"].to_numpy() != NOTICE)]
    first_rows = np.searchsorted(keys["source"], rows["source"])
    kept_places = np.where(rows["paper"] < 0, -1, papers.index.searchsorted(rows["paper"]))
    return pd.DataFrame(
        {
            "source": pd.Categorical.from_codes(rows["source"], pd.Index(sources)),
            "record": records_before[rows.index + 1] - records_before[first_rows],
            "pmid": rows["pmid"].astype("Int64").mask(rows["pmid"] == 0),
            "doi": rows["doi"],
            "reason": pd.Categorical.from_codes(rows["outcome"], pd.Index(OUTCOMES)),
            "kept_id": papers["id"].array.take(kept_places, allow_fill=True),
        }
    )


def _why_empty(counts: pd.DataFrame) -> str:
    sources = counts["source"].iloc[0] if len(counts) == 1 else f"the {len(counts)} sources"
    if not (read := counts["read"].sum()):
        return f"the corpus is empty: no records came from {sources}"
    advice = f". PubMed's CSV has none; {PMID_LIST_ADVICE}" if sources.lower().endswith(".csv") else ""
    return f"the corpus is empty: the {read:,} records from {sources} leave no abstracts{advice}"
