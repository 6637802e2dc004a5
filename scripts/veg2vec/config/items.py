"""Settings of the items stage."""

from typing import Literal

from pydantic import Field

from veg2vec.config.base import Section, UserPath
from veg2vec.errors import InputError


class ItemsConfig(Section):
    """Vectors and similarities for the rows of your own table, such as cheeses, products or recipes."""

    table: UserPath | None = None
    """A CSV, TSV, xlsx or Parquet file with a row per item. Setting it turns this stage on."""
    name_column: str = "name"
    """The column that names an item."""
    text_column: str = "text"
    """The column that describes it."""
    vectors: Literal["table", "selected"] = "table"
    """Train word vectors on the table, or take the selected model's."""
    pooling: Literal["mean", "sif"] = "mean"
    """An item is the mean of its words, or their smooth inverse frequency average, which suits prose."""
    top: int = Field(default=10, ge=1, le=100)
    """How many most and least similar items are stored for each."""
    model: Literal["glove", "skipgram", "cbow", "fasttext"] = "skipgram"
    """The model that is trained on the table."""
    vector_size: int | None = Field(default=None, ge=2, le=1000)
    """Its dimensions; by default the square root of the number of distinct words, from 10 to 200."""
    epochs: int | None = Field(default=None, ge=1, le=10_000)
    """Its passes over the table; by default 50, falling to 5 for a large one."""

    def required_table(self) -> str:
        if self.table is None:
            raise InputError("the items stage needs a table: set items.table, name_column and text_column")
        return self.table
