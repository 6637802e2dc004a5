"""Reads the lexicon's tables into one set of concepts and names."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.lexicon.kinds import KINDS
from veg2vec.lexicon.model import Lexicon
from veg2vec.lexicon.names import Name, name_table
from veg2vec.lexicon.spellings import plain_spelling, without_hybrid_sign
from veg2vec.tables.cells import as_flags, as_numbers, refuse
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
    tables = [_read_concepts(path, kind, rank) for kind in KINDS for rank, path in enumerate(paths[f"{kind}s"])]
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


def _read_concepts(path: Path, kind: str, precedence: int) -> pd.DataFrame:
    table = read_table(path, {"name": [kind, "common name", "term"]}, _COLUMNS)
    spellings = table["name"].map(plain_spelling)
    refuse(table["name"], spellings.isin(["", NUMBER]), "has no word in it")
    refuse(table["name"], spellings.duplicated(), "is listed twice; merge the two rows")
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
