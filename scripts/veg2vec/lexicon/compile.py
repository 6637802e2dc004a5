"""Reads the lexicon's tables into one set of concepts and names."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.lexicon.kinds import KINDS
from veg2vec.lexicon.model import Lexicon
from veg2vec.lexicon.names import Name, name_table
from veg2vec.lexicon.spellings import plain_spelling, without_authors, without_hybrid_sign
from veg2vec.tables.cells import MISSING, as_flags, as_numbers, refuse
from veg2vec.tables.reader import read_table
from veg2vec.words import NUMBER

_COLUMNS = {
    "synonyms": ["synonym", "aliases", "other names", "variants"],
    "species": ["scientific name", "latin name"],
    "species_synonyms": [],
    "genus": [],
    "family": [],
    "group": ["food group", "class", "category"],
    "pral": ["acid load"],
    "usda_id": [],
    "compounds": [],
    "plant_derived": [],
}
_SR_ID_DIGITS = 5


def compile_lexicon(paths: Mapping[str, Sequence[Path]]) -> Lexicon:
    """`paths` lists the files of each table. A later file's rows and names win over an earlier one's."""
    tables = [table for kind in KINDS for table in _tables_of(kind, paths[f"{kind}s"])]
    if not any(len(table) for table in tables):
        raise InputError("The lexicon is empty: add tables under 'lexicon', or leave lexicon.builtin on.")
    concepts = pd.concat(tables).sort_values("precedence", ascending=False, kind="stable")
    concepts = concepts.drop_duplicates("spelling").reset_index(drop=True)

    ambiguous = [read_table(path, {"name": []}, {"not_in": []}) for path in paths["ambiguous"]]
    exceptions = [phrase for path in paths["exceptions"] for phrase in read_table(path, {"phrase": []})["phrase"]]
    exceptions += [phrase for table in ambiguous for cell in table["not_in"] for phrase in _items(cell)]
    names = name_table(list(_names(concepts)), [name for table in ambiguous for name in table["name"]], exceptions)

    tokens = {
        spelling: token for token, spellings in names[["token", "spellings"]].to_numpy() for spelling in spellings
    }
    concepts["token"] = concepts["spelling"].map(tokens)
    concepts["species_token"] = concepts["species"].map(without_hybrid_sign).map(tokens)
    concepts["compounds"] = [_items(cell) for cell in concepts["compounds"]]
    optional = ["species", "genus", "family", "group", "usda_id"]
    concepts[optional] = concepts[optional].replace("", None)
    columns = ["concept", "kind", "token", "species_token", *optional, "pral", "compounds", "plant_derived"]
    return Lexicon(concepts[columns], names)


def _tables_of(kind: str, paths: Sequence[Path]) -> list[pd.DataFrame]:
    """A row that replaces another keeps that row's values in the columns that its own table lacks."""
    tables: list[pd.DataFrame] = []
    for precedence, path in enumerate(paths):
        table = _read_concepts(path, kind, precedence)
        given = {*table.attrs["found"], *(["species_synonyms", "genus"] * ("species" in table.attrs["found"]))}
        lacking = [column for column in _COLUMNS if column not in given]
        for earlier in tables:
            replaced = table["spelling"][table["spelling"].isin(earlier["spelling"])]
            rows = earlier.set_index("spelling").loc[replaced, lacking]
            table.loc[replaced.index, lacking] = rows.set_axis(replaced.index)
        tables.append(table)
    return tables


def _read_concepts(path: Path, kind: str, precedence: int) -> pd.DataFrame:
    table = read_table(path, {"name": [kind, "common name", "term"]}, _COLUMNS)
    spellings = table["name"].map(plain_spelling)
    refuse(table["name"], spellings.isin(["", NUMBER]), "has no word in it")
    refuse(table["name"], spellings.duplicated(), "is listed twice; merge the two rows")
    for column in _COLUMNS:
        # "NA" is how R writes an empty cell, but "Na" is sodium.
        table[column] = table[column].mask(table[column].str.lower().isin(MISSING) & (table[column] != "Na"), "")
    for cells in (table["synonyms"], table["species_synonyms"], table["compounds"]):
        if not cells.str.contains("[|;]").any():
            refuse(cells, cells.str.contains(", |,[A-Za-z]{2}"), "has a comma; separate its names with |")
    for column in ("species", "species_synonyms"):
        table[column] = table[column].map(lambda cell: "|".join(map(without_authors, _items(cell)))).astype("str")
    for column in ("species", "genus", "family", "group"):
        table[column] = table[column].str.normalize("NFKC").str.rstrip(".")
    species = table["species"].str.capitalize()
    return table.assign(
        concept=table["name"].str.lower().str.split().str.join(" "),
        kind=kind,
        spelling=spellings,
        precedence=precedence,
        species=species,
        genus=table["genus"].str.capitalize().replace("", None).fillna(species.str.replace(" .*", "", regex=True)),
        family=table["family"].str.capitalize(),
        group=table["group"].str.lower(),
        pral=as_numbers(table["pral"]),
        # Spreadsheets strip the leading zero of USDA's ids.
        usda_id=table["usda_id"].str.removesuffix(".0").map(lambda id_: id_ and id_.zfill(_SR_ID_DIGITS)),
        compounds=table["compounds"].str.lower(),
        plant_derived=as_flags(table["plant_derived"]).fillna(kind != "effect").astype(bool),
    )


def _names(concepts: pd.DataFrame) -> Iterator[Name]:
    """Main names come first, so that every concept keeps its own."""
    yield from (Name(concept, concept, "name") for concept in concepts["concept"])
    for row in concepts.to_dict("records"):
        yield from (Name(synonym, row["concept"], "synonym") for synonym in _items(row["synonyms"]))
        species = _items(row["species"]) + _items(row["species_synonyms"])
        yield from (Name(name, row["concept"], "species") for name in species)


def _items(cell: str) -> list[str]:
    return [item for part in cell.replace(";", "|").split("|") if (item := part.strip())]
