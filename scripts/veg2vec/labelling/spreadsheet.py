"""The labelling queue as a spreadsheet, out and back."""

import logging
from itertools import islice
from pathlib import Path

from veg2vec.errors import InputError
from veg2vec.labelling.study import Study
from veg2vec.relevance.labels import read_labels
from veg2vec.tables.writer import write_table

logger = logging.getLogger(__name__)


def export_queue(study: Study, path: Path, count: int, criteria: str) -> int:
    """Returns how many abstracts were written."""
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise InputError(f"cannot write {path}: its name must end in .xlsx, .csv or .tsv")
    if path.exists():
        raise InputError(f"{path} exists and may hold labels; choose another name")
    queue = study.abstracts.loc[list(islice(study.upcoming(), count))]
    queue = queue.assign(label="", criteria=[criteria, *[""] * (len(queue) - 1)])
    write_table(queue[["pmid", "id", "label", "title", "abstract", "criteria"]], path)
    return len(queue)


def import_queue(study: Study, path: Path) -> int:
    """Returns how many labels were new. Where an abstract already has one, that one stands."""
    found = read_labels([path], study.papers).set_index("id")["label"]
    if found.empty:
        raise InputError(f"{path} has no labels yet; write relevant, irrelevant or doubtful in its column 'label'")
    earlier = found.index.to_series().map(study.labels)
    if len(differing := found.index[earlier.notna() & (earlier != found)]):
        logger.warning("Kept the earlier label, which differs, of: %s", ", ".join(differing))
    new = found[earlier.isna()]
    study.add(dict(zip(new.index, new, strict=True)))
    return len(new)
