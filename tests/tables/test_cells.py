import pandas as pd
import pytest

from veg2vec.errors import InputError
from veg2vec.tables.cells import as_flags, as_numbers, as_pmids


def column(*cells):
    series = pd.Series(cells, index=range(2, 2 + len(cells)), name="value", dtype="str")
    series.attrs["path"] = "mine.csv"
    return series


def test_pmids_as_people_write_them():
    cells = ["12345", "12345.0", "12,345", "12.345", "PMID: 12345", "１２３４５", "1.2345E+04"]
    pmids = as_pmids(column(*cells, "https://pubmed.ncbi.nlm.nih.gov/12345/", "", "NA"))
    assert pmids.fillna(-1).tolist() == [12345] * 8 + [-1] * 2


def test_flags():
    assert as_flags(column("Yes", "0", "TRUE", "1.0", "")).tolist() == [True, False, True, True, pd.NA]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.5", "-2e3", "NA"], [1.5, -2000, 0]),
        (["1,5", "1.234,5", "1 234,5", "1.234"], [1.5, 1234.5, 1234.5, 1234]),
        (["1,234.5", "1,234"], [1234.5, 1234]),
        (["0,125"], [0.125]),
        (["1.234"], [1.234]),
        ([], []),
    ],
)
def test_numbers(cells, numbers):
    assert as_numbers(column(*cells)).fillna(0).tolist() == numbers


@pytest.mark.parametrize(
    ("convert", "cells", "message"),
    [
        (as_pmids, ["1", "PMC123"], "is not a PMID"),
        (as_pmids, ["1", "3.15E+07"], "is not a PMID"),
        (as_pmids, ["1", "12.5"], "is not a PMID"),
        (as_flags, ["1", "perhaps"], "is not yes or no"),
        (as_numbers, ["1", "about 2"], "is not a number"),
        (as_numbers, ["1", "1,234"], "may have a decimal or a thousands comma"),
        (as_numbers, ["1,5", "2.5"], "has a decimal point"),
    ],
)
def test_bad_cells_are_named(convert, cells, message):
    with pytest.raises(InputError, match=f"mine.csv, line 3: value '.*' {message}"):
        convert(column(*cells))
