"""Weak labels: the clear cases, as the lexicon, MeSH headings and cue words point them out."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from veg2vec.arrays import Float64s
from veg2vec.lexicon.model import Lexicon
from veg2vec.relevance.counts import count_batches
from veg2vec.tables.cells import as_choices, refuse
from veg2vec.tables.reader import read_table
from veg2vec.text.tokenized import DOCUMENTS_PER_BATCH, AnyText
from veg2vec.text.tokenizer import Tokenizer

SIGNS = ("on_topic", "off_topic", "excluding", "unlisted_subject")
# Other cues count once however often they occur, but these matter most where they are the subject.
BY_MENTION = ("plants", "excluding")
FIELDS = ("text", "mesh")


def read_cues(path: Path, lexicon: Lexicon) -> pd.DataFrame:
    """Each `cue` as a token or a lower-case MeSH heading, with its `field` and its `sign`."""
    cells = read_table(path, {"cue": (), "field": (), "sign": ()})
    cues = pd.DataFrame({"cue": cells["cue"].str.lower()})
    for column, choices in (("field", FIELDS), ("sign", SIGNS)):
        expected = " or ".join(choices)
        cues[column] = as_choices(cells[column], {choice: choice for choice in choices}, expected)
        refuse(cells[column], cues[column].isna(), f"is not {expected}")
    words = cells["cue"][cues["field"] == "text"]
    tokenized = Tokenizer(lexicon).tokenize(words.tolist(), assume_food=True)
    tokens = pd.Series([tokenized.document(row) for row in range(len(words))], words.index, object)
    refuse(cells["cue"], tokens.map(len) != 1, "is not a single word or a name in the lexicon")
    cues.loc[words.index, "cue"] = [token for (token,) in tokens]
    return cues


def gather_evidence(text: AnyText, mesh: pa.ChunkedArray, lexicon: Lexicon, cues: pd.DataFrame) -> pd.DataFrame:
    """For each abstract, a count of its `plants` and of its cues of each sign."""
    concepts = lexicon.concepts
    is_plant = (concepts["kind"] == "food") | concepts["plant_derived"].fillna(False).astype(bool)
    words = {sign: set(_cues_of(cues, "text", sign)) for sign in SIGNS}
    words["on_topic"] |= _names_of(text, set(lexicon.of_kind("effect")["concept"]))
    groups = {"plants": _names_of(text, set(concepts["concept"][is_plant])), **words}

    present = sorted(set().union(*groups.values()) & text.index.keys())
    members = np.array([[word in group for word in present] for group in groups.values()], np.float64).T
    by_mention = [group in BY_MENTION for group in groups]
    batches = count_batches(text, np.array([text.index[word] for word in present], np.int64))
    totals = [np.where(by_mention, counts @ members, counts.sign() @ members) for counts in batches]
    evidence = pd.DataFrame(np.concatenate(totals), columns=list(groups))
    return evidence + _count_headings(mesh, cues).reindex(columns=evidence.columns, fill_value=0)


def weak_labels(evidence: pd.DataFrame) -> Float64s:
    """1 for clearly relevant, 0 for clearly irrelevant, and NaN for the rest."""
    plants, on_topic, off_topic = evidence["plants"], evidence["on_topic"], evidence["off_topic"]
    relevant = (plants >= 2) & (on_topic >= 2) & (on_topic > 2 * off_topic) & (evidence["excluding"] < 2)
    other_field = ((off_topic >= 2) & (off_topic > 2 * on_topic)) | (evidence["excluding"] >= 4)
    no_plant = (plants == 0) & (evidence["unlisted_subject"] == 0)
    return np.select([relevant, other_field | no_plant], [1.0, 0.0], np.nan)


def _names_of(text: AnyText, concepts: Collection[str]) -> set[str]:
    return {name for name, concept in text.concepts.items() if concept in concepts}


def _cues_of(cues: pd.DataFrame, field: str, sign: str) -> list[str]:
    return cues["cue"][(cues["field"] == field) & (cues["sign"] == sign)].tolist()


def _count_headings(mesh: pa.ChunkedArray, cues: pd.DataFrame) -> pd.DataFrame:
    headings = [pa.array(_cues_of(cues, "mesh", sign), pa.string()) for sign in SIGNS]
    counts = [np.zeros((0, len(SIGNS)), np.int64)]
    for first in range(0, len(mesh), DOCUMENTS_PER_BATCH):
        chunk = mesh[first : first + DOCUMENTS_PER_BATCH].combine_chunks()
        used, rows = chunk.flatten().dictionary_encode(), chunk.value_parent_indices().to_numpy()
        names = pc.utf8_lower(used.dictionary)
        is_cue = (np.asarray(pc.is_in(names, own))[used.indices] for own in headings)
        counts.append(np.column_stack([np.bincount(rows[chosen], minlength=len(chunk)) for chosen in is_cue]))
    return pd.DataFrame(np.concatenate(counts), columns=list(SIGNS))
