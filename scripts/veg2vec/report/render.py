"""Builds the sections and writes them as one self-contained page, with figures and tables beside it."""

import base64
import importlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
import yaml

from veg2vec.report.blocks import Chart, Table
from veg2vec.report.pages import render_page
from veg2vec.report.style import STYLE
from veg2vec.tables.writer import write_table

LIBRARIES = (
    "veg2vec",
    "snakemake",
    "biopython",
    "scikit-learn",
    "gensim",
    "numba",
    "numpy",
    "pandas",
    "pyarrow",
)
# These answer the reader's question, so they come before the account of how the answer was reached.
LEADING = ("discovery", "analyses", "molecules")
# A larger table is linked beside the page instead of being carried inside it.
LARGEST_EMBEDDED_CSV = 5_000_000


def write_report(results: Path, names: Sequence[str], config: Mapping[str, Any], folder: Path) -> None:
    """`names` lists the sections in the order of their stages."""
    files = _Files(folder / "figures", folder / "tables")
    files.figures.mkdir()
    files.tables.mkdir()
    with mpl.rc_context(STYLE):
        sections = {name: importlib.import_module(f"veg2vec.report.sections.{name}").build(results) for name in names}
        page = render_page(
            "report.html",
            title=config["report"]["title"],
            today=date.today().isoformat(),
            sections={name: sections[name] for name in sorted(names, key=lambda name: name not in LEADING)},
            methods=[section.methods for section in sections.values()],
            files=files,
            data_url=_data_url,
            cell_text=cell_text,
            as_list=_as_list,
            as_label=_as_label,
            is_numeric=lambda column: column.dtype.kind in "iuf",
            config=yaml.safe_dump(dict(config), sort_keys=False, allow_unicode=True, default_flow_style=None),
            versions={library: version(library) for library in LIBRARIES},
        )
    (folder / "index.html").write_text(page, "utf-8")


def cell_text(value: object, column: str = "") -> str:
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(cell_text(item, column) for item in value)
    if value is None or value is pd.NA or (isinstance(value, Real) and math.isnan(value)):
        return ""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Real) and any(word in column.lower() for word in ("year", "cutoff", "pmid")):
        return f"{value:g}" if float(value) % 1 else f"{value:.0f}"
    if isinstance(value, Integral):
        return f"{value:,}"
    if isinstance(value, float | np.floating):
        size = abs(float(value))
        return f"{value:,.0f}" if size >= 100 else f"{value:.2g}" if 0 < size < 0.001 else f"{value:.3f}"
    return str(value)


@dataclass(frozen=True)
class _Files:
    figures: Path
    tables: Path

    def save_chart(self, chart: Chart) -> str:
        """Save the figure in both formats, and give the address by which the page shows it."""
        figure = chart.figure
        png = self.figures / f"{chart.name}.png"
        figure.savefig(png, dpi=150, bbox_inches="tight")
        figure.set_layout_engine("none")  # The layout is settled, and solving it again costs a second draw.
        figure.savefig(png.with_suffix(".svg"), metadata={"Date": None}, bbox_inches="tight")
        return _data_url(png.read_bytes(), "image/png")

    def save_table(self, table: Table) -> str:
        path = self.tables / f"{table.name}.csv"
        lists: pd.Index[str] = table.frame.select_dtypes("object", exclude="str").columns
        write_table(table.frame.assign(**{name: table.frame[name].map(_joined) for name in lists}), path)
        if path.stat().st_size > LARGEST_EMBEDDED_CSV:
            return f"{self.tables.name}/{path.name}"
        return _data_url(path.read_bytes(), "text/csv")


def _joined(value: object) -> object:
    return "; ".join(map(str, value)) if isinstance(value, list | tuple | np.ndarray) else value


def _as_label(column: object) -> str:
    """A column's name as a heading. A first word such as "mat2vec" keeps its case."""
    label = str(column).replace("_", " ").replace("pmid", "PMID")
    return label[:1].upper() + label[1:] if label.split(" ")[0].isalpha() else label


def _as_list(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple | np.ndarray) else [value]


def _data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
