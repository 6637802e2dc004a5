"""What a section of the report is made of. Every string is plain text, and the template escapes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Note:
    """A caveat that the reader must not miss."""

    text: str


@dataclass(frozen=True)
class Stats:
    """A few headline figures, by label. Integers get thousands separators, and floats three decimals."""

    values: Mapping[str, str | float]


@dataclass(frozen=True)
class Table:
    """The first `rows` show, and all download as `<name>.csv`. Columns `pmid` and `pmids` become links."""

    name: str
    frame: pd.DataFrame
    caption: str
    rows: int = 15


@dataclass(frozen=True)
class Chart:
    """A figure from `style.new_figure`, also saved as `<name>.png` and `<name>.svg`."""

    name: str
    figure: Figure
    caption: str


@dataclass(frozen=True)
class Gallery:
    """A row of small JPEG images, each with its label."""

    images: Sequence[tuple[bytes, str]]
    caption: str


Block = Heading | Text | Note | Stats | Table | Chart | Gallery


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    findings: Sequence[str] = field(default_factory=list)
    """At most three sentences for the top of the report."""
    methods: str = ""
    """Sentences in the past tense, with this run's figures, for the paragraph that a paper can reuse."""
