"""What the abstracts of a results folder say about a plant food."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import pandas as pd

from veg2vec.lexicon.model import Lexicon
from veg2vec.mentions.evidence import Evidence

_EFFECTS = 3


def evidence_for(concepts: Collection[str], results: Path) -> dict[str, list[dict[str, object]]]:
    """The effects named most beside each food, each with its best abstract, if mentions were counted."""
    if not concepts or not (results / "mentions/pairs.parquet").exists():
        return {}
    pairs = pd.read_parquet(results / "mentions/pairs.parquet", columns=["concept", "other", "abstracts"])
    pairs = pd.concat([pairs, pairs.rename(columns={"concept": "other", "other": "concept"})])
    effects = Lexicon.load(results / "lexicon").of_kind("effect")["concept"]
    pairs = pairs[pairs["concept"].isin(concepts) & pairs["other"].isin(effects) & (pairs["abstracts"] > 0)]
    pairs = pairs.sort_values(["abstracts", "other"], ascending=[False, True]).groupby("concept").head(_EFFECTS)
    links = list(zip(pairs["concept"], pairs["other"], strict=True))
    papers = Evidence(results).best(links, top=1)
    found: dict[str, list[dict[str, object]]] = {}
    for pair, paper, pmid in zip(papers["pair"], papers["id"], papers["pmid"], strict=True):
        concept, effect = links[pair]
        abstracts = int(pairs["abstracts"].iloc[pair])
        entry = {
            "effect": effect,
            "abstracts": abstracts,
            "id": paper,
            "pmid": None if pd.isna(pmid) else str(pmid),
        }
        found.setdefault(concept, []).append(entry)
    return found


def describe_evidence(evidence: Iterable[Mapping[str, object]]) -> str:
    """One food's entries from `evidence_for`, in a line."""
    return " | ".join(map("{effect} ({abstracts} abstracts, such as {id})".format_map, evidence))
