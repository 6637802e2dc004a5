"""Today's hypotheses: the top of each view, with the bridges and papers behind them."""

from collections import defaultdict
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.discovery.bridges import cite_halves, find_bridges
from veg2vec.discovery.links import CONTENT, HEALTH
from veg2vec.mentions.evidence import Evidence

BRIDGES = 3
FILES = {HEALTH: "hypotheses.parquet", CONTENT: "compound_hypotheses.parquet"}

_PAIR = ["subject", "target"]
_COLUMNS = [
    *_PAIR,
    *("kind", "rank", "probability", "best_rank", "worst_rank", "surprise_rank", "times_expected"),
    *("abstracts", "dropped_abstracts", "pubmed_hits", "published", "bridges", "pmids"),
]
_LIST_TYPES = {
    "bridges": pa.list_(pa.string()),
    **dict.fromkeys(["pmids", "subject_pmids", "target_pmids"], pa.list_(pa.int64())),
}


def shortlist(ranking: pd.DataFrame, top: int) -> pd.DataFrame:
    """The candidates that are among a target's first `top` in either view."""
    ranking = ranking.rename(columns={"surprise": "surprise_rank"})
    listed = ranking[(ranking["rank"] <= top) | (ranking["surprise_rank"] <= top).fillna(False)]
    return listed.sort_values(["link", "target", "rank"], ignore_index=True)


def write_hypotheses(
    results: Path, ranking: pd.DataFrame, published: pd.DataFrame | None, top: int, folder: Path
) -> None:
    """`published` has the counts from all of PubMed, if there are any."""
    evidence = Evidence(results)
    listed = shortlist(ranking, top)
    bridges, quotes = cite_halves(evidence, find_bridges(evidence, listed, BRIDGES))
    listed = _with_bridges(_with_dropped(listed, pd.read_parquet(results / "mentions/pairs.parquet")), bridges)
    if published is None:
        listed = listed.assign(pubmed_hits=None, published=None)
    else:
        listed = listed.merge(published[[*_PAIR, "pubmed_hits", "published"]], how="left", on=_PAIR)
    listed = listed.astype({"pubmed_hits": "Int64", "published": "boolean"})

    for link, name in FILES.items():
        table = listed.loc[listed["link"] == link.name, _COLUMNS]
        _write(table.rename(columns={"target": link.target}), folder / name)
    _write(bridges, folder / "bridges.parquet")
    _write(quotes, folder / "evidence.parquet")


def _with_dropped(listed: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    ends = [pairs.rename(columns=dict(zip(["concept", "other"], order, strict=True))) for order in (_PAIR, _PAIR[::-1])]
    listed = listed.merge(pd.concat(ends)[[*_PAIR, "dropped_abstracts"]], how="left", on=_PAIR)
    return listed.assign(dropped_abstracts=listed["dropped_abstracts"].fillna(0).astype("int32"))


def _with_bridges(listed: pd.DataFrame, bridges: pd.DataFrame) -> pd.DataFrame:
    """Adds the names of the bridges, and the best paper for each of their halves."""
    names: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    pmids: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    rows = bridges[[*_PAIR, "bridge", "subject_pmids", "target_pmids"]].to_numpy()
    for subject, target, bridge, first, second in rows:
        names[subject, target].append(bridge)
        pmids[subject, target] += first[:1] + second[:1]
    pairs = list(zip(listed["subject"].tolist(), listed["target"].tolist(), strict=True))
    return listed.assign(
        bridges=pd.Series([names[pair] for pair in pairs], dtype=object),
        pmids=pd.Series([list(dict.fromkeys(pmids[pair])) for pair in pairs], dtype=object),
    )


def _write(table: pd.DataFrame, path: Path) -> None:
    """List columns keep their types even where every list is empty."""
    schema = pa.Schema.from_pandas(table, preserve_index=False)
    typed = pa.schema([(field.name, _LIST_TYPES.get(field.name, field.type)) for field in schema])
    pq.write_table(pa.Table.from_pandas(table, typed, preserve_index=False), path)
