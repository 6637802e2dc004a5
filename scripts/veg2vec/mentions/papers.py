"""The file `papers.parquet`: what is known of each abstract apart from its text."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Float64s


def read_papers(folder: Path) -> pd.DataFrame:
    nullable = {pa.int64(): pd.Int64Dtype(), pa.int32(): pd.Int32Dtype()}
    papers: pd.DataFrame = pq.ParquetFile(folder / "papers.parquet").read().to_pandas(types_mapper=nullable.get)
    return papers


def years_of(table: pa.Table) -> Float64s:
    """NaN for an undated abstract, which therefore lies neither before nor after any year."""
    years: Float64s = table["year"].cast(pa.float64()).to_numpy()
    return years
