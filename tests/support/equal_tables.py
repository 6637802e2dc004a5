"""Compares the tables of two results folders. As a script, it takes the two folders and fails if they differ."""

import sys
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

TIMING_COLUMNS = ("seconds", "per_second")


def tables_in(results):
    return {path.relative_to(results) for path in results.rglob("*.parquet")}


def differences(one, other):
    """The tables that only one folder has, or that differ in anything but timings."""
    ours, theirs = tables_in(one), tables_in(other)
    assert ours, f"{one} holds no tables"
    unequal = {name for name in ours & theirs if not _equal(one / name, other / name)}
    return sorted(map(str, ours ^ theirs | unequal))


def _equal(one, other):
    if one.read_bytes() == other.read_bytes():
        return True
    tables = [pq.read_table(path).to_pandas() for path in (one, other)]
    try:
        pd.testing.assert_frame_equal(
            *(table.loc[:, ~table.columns.str.endswith(TIMING_COLUMNS)] for table in tables), check_exact=True
        )
    except AssertionError:
        return False
    return True


if __name__ == "__main__":
    folders = [Path(argument) for argument in sys.argv[1:]]
    if unequal := differences(*folders):
        sys.exit(f"These tables differ: {', '.join(unequal)}")
    sys.stdout.write(f"All {len(tables_in(folders[0]))} tables are equal.\n")
