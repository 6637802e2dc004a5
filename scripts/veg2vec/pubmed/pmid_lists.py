"""Reads the lists of PMIDs that users give."""

import re
from pathlib import Path

import pandas as pd

from veg2vec.config.sources import PubmedConfig
from veg2vec.corpus.tabular import COLUMNS
from veg2vec.errors import InputError
from veg2vec.tables.cells import as_pmids, refuse
from veg2vec.tables.files import open_bytes, read_lines
from veg2vec.tables.reader import read_table

_BARE_LIST = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:#.*\n\s*)*(?:PMID:? *|https?://\S+/)?[0-9]+(?:[./,;\s]|$)", re.IGNORECASE
)
_ITEM = r"(?i)\b[0-9]{1,2}(?:,[0-9]{3}){2}\b|(?:PMID:? *)?[^\s,;]+"


def listed_pmids(config: PubmedConfig) -> dict[str, list[int]]:
    """The PMIDs of each listed file, and of the config itself."""
    lists = {name: read_pmids(Path(name)) for name in config.pmid_files}
    if typed := [int(entry) for entry in config.pmids if entry not in lists]:
        lists["sources.pubmed.pmids"] = sorted(set(typed))
    return lists


def read_pmids(path: Path) -> list[int]:
    """From a table with a PMID column, or from a bare list such as PubMed's "PMID" format."""
    with open_bytes(path) as file:
        is_bare = _BARE_LIST.match(file.read(2**12))
    column = _bare_list(path) if is_bare else read_table(path, {"pmid": COLUMNS["pmid"]})["pmid"]
    if not (pmids := sorted(set(as_pmids(column).dropna().tolist()))):
        raise InputError(f"{path} lists no PMIDs")
    return pmids


def _bare_list(path: Path) -> "pd.Series[str]":
    lines = pd.Series(dict(enumerate(read_lines(path), start=1)), name="pmid", dtype="str")
    column = lines[~lines.str.startswith("#")].str.findall(_ITEM).explode().dropna().astype("str")
    column.attrs["path"] = str(path)
    widths = column.index.value_counts()
    if len(widths) > 1 and widths.min() > 1:
        problem = "may be a year or a row number; put the header 'PMID' above the column of PMIDs"
        refuse(column, column.str.fullmatch("[0-9]{1,4}"), problem)
    return column
