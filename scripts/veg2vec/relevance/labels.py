"""Users' relevance labels, and the lot that puts an abstract in the test set."""

import logging
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.arrays import Bools, Float64s
from veg2vec.errors import InputError
from veg2vec.tables.cells import NO, YES, as_choices, as_pmids, refuse
from veg2vec.tables.reader import read_table

RELEVANT, IRRELEVANT, DOUBTFUL = "relevant", "irrelevant", "doubtful"
TEST_SHARE = 0.2
VERDICT_COLUMN = {"label": ("relevance", "relevant", "verdict", "included")}
PAPER_COLUMNS = {"pmid": ("pubmed id",), "id": ()}

_SPELLINGS = {
    **dict.fromkeys((RELEVANT, "r", "include", "included", *YES), RELEVANT),
    **dict.fromkeys((IRRELEVANT, "i", "not relevant", "exclude", "excluded", *NO), IRRELEVANT),
    **dict.fromkeys((DOUBTFUL, "d", "doubt", "unsure", "maybe", "?"), DOUBTFUL),
}

logger = logging.getLogger(__name__)


def read_labels(paths: Iterable[Path], papers: pd.DataFrame) -> pd.DataFrame:
    """The `id` and `label` of each labelled abstract among `papers`, which has `id` and `pmid`."""
    labels = pd.DataFrame(columns=["id", "label"], dtype="str")
    for path in paths:
        cells = read_table(path, VERDICT_COLUMN, PAPER_COLUMNS)
        found = _match(path, cells, papers)
        labels = pd.concat([labels, found]).drop_duplicates("id")
        differs = found["label"] != found["id"].map(labels.set_index("id")["label"])
        refuse(cells["label"], differs, "contradicts an earlier label of the same abstract; keep one of them")
    return labels.reset_index(drop=True)


def _match(path: Path, cells: pd.DataFrame, papers: pd.DataFrame) -> pd.DataFrame:
    if not PAPER_COLUMNS.keys() & cells.attrs["found"]:
        raise InputError(f"{path} has no column named 'pmid' or 'id'")
    verdicts = as_choices(cells["label"], _SPELLINGS, "relevant, irrelevant or doubtful").dropna()
    cells = cells.loc[verdicts.index]
    pmids = as_pmids(cells["pmid"])
    refuse(cells["label"], pmids.isna() & (cells["id"] == ""), "has neither a pmid nor an id")
    # A PMID comes first, since a user's `id` column may merely number the rows.
    known = papers[papers["pmid"].isin(pmids.dropna())]
    by_pmid = pmids.map(dict(zip(known["pmid"], known["id"], strict=True))).astype("str")
    ids = by_pmid.where(pmids.notna(), cells["id"].where(cells["id"].isin(papers["id"])))
    if absent := ids.isna().sum():
        if absent == len(ids):
            raise InputError(f"{path}: none of its {absent} labels is for an abstract of this corpus")
        logger.warning("%s: %d of its %d labels are for no abstract of this corpus.", path, absent, len(ids))
    return pd.DataFrame({"id": ids, "label": verdicts}, dtype="str").dropna()


def held_out(ids: Iterable[str]) -> Bools:
    """Whether each abstract is set apart for testing. More labels or abstracts never change the answer."""
    return lots(ids, "test") < TEST_SHARE


def lots(ids: Iterable[str], purpose: str) -> Float64s:
    """A random number in [0, 1) for each abstract, fixed by its id."""
    checksums = np.fromiter((zlib.crc32(name.encode()) for name in ids), np.uint64)
    # Checksums of consecutive PMIDs are related, and hashing them again breaks that up.
    return np.asarray(pd.util.hash_array(checksums + np.uint64(zlib.crc32(purpose.encode()) << 32)) / 2.0**64)
