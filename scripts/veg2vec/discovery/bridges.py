"""Bridges: concepts that share abstracts with both ends of a pair."""

import numpy as np
import pandas as pd

from veg2vec.mentions.evidence import Evidence

PAPERS_PER_HALF = 2
# Added to a bridge's abstract count, so that one which rests on a paper or two does not come first.
_DOUBT = 50
# At 1, terms that occur everywhere, such as "antioxidant", would top nearly every list.
_SPECIFICITY = 1.5
_PAIRS_PER_BATCH = 2000


def find_bridges(evidence: Evidence, pairs: pd.DataFrame, top: int) -> pd.DataFrame:
    """The strongest bridges for each `subject` and `target`, with the kept abstracts behind each half.

    Strength is the product of the halves' counts over a power of the bridge's own.
    """
    concepts = pd.Index(evidence.mentions.concepts, dtype="str")
    shared, abstracts = evidence.shared_abstracts, evidence.abstracts.astype(np.float32)
    codes = np.stack([concepts.get_indexer(pd.Index(pairs[end])) for end in ("subject", "target")], axis=1)
    codes = codes[(codes >= 0).all(axis=1)]

    found = []
    for batch in np.array_split(codes, len(codes) // _PAIRS_PER_BATCH + 1):
        strengths = shared[batch[:, 0]] * shared[batch[:, 1]] / (abstracts + _DOUBT) ** _SPECIFICITY
        best = np.argsort(-strengths, axis=1, kind="stable")[:, :top]
        pair, place = np.nonzero(np.take_along_axis(strengths, best, axis=1))
        found.append(np.column_stack([batch[pair], best[pair, place]]))
    subjects, targets, bridges = np.concatenate(found).T
    return pd.DataFrame(
        {
            "subject": concepts[subjects],
            "target": concepts[targets],
            "bridge": concepts[bridges],
            "subject_abstracts": shared[subjects, bridges].astype(np.int32),
            "target_abstracts": shared[targets, bridges].astype(np.int32),
        }
    )


def cite_halves(evidence: Evidence, bridges: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The bridges with the PMIDs for each half, and the quotes, listed by `concept` and `bridge`."""
    sides = {
        end: list(zip(bridges[end].tolist(), bridges["bridge"].tolist(), strict=True)) for end in ("subject", "target")
    }
    halves = sorted({half for side in sides.values() for half in side})
    quotes = evidence.quote(halves, PAPERS_PER_HALF)
    pmids: dict[tuple[str, str], list[int]] = {half: [] for half in halves}
    cited = quotes.dropna(subset="pmid")
    for position, pmid in zip(cited["pair"].tolist(), cited["pmid"].tolist(), strict=True):
        pmids[halves[position]].append(pmid)

    names = pd.DataFrame(halves, columns=["concept", "bridge"], dtype="str")
    columns = {f"{end}_pmids": pd.Series([pmids[half] for half in side], dtype=object) for end, side in sides.items()}
    named_quotes = names.merge(quotes, left_index=True, right_on="pair").drop(columns=["pair", "kept"])
    return bridges.assign(**columns), named_quotes
