"""Matches the names in a published table to the lexicon's concepts, and declines where it would guess."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from veg2vec.lexicon.model import Lexicon
from veg2vec.lexicon.spellings import common_spellings, plain_spelling
from veg2vec.references.taxa import Taxon, parse_taxon, with_greek_letters
from veg2vec.tables.cells import refuse
from veg2vec.tables.reader import read_table

METHODS = ("override", "exact", "synonym", "species", "fuzzy", "genus", "none")
"""From the surest to a miss."""

_ABBREVIATED_SPECIES = re.compile(r"\([A-Z]\. ([a-z-]+)\)")
_MOST_WORDS = 20
_ONLY_THE_GENUS = "the table names only the genus"


class Match(NamedTuple):
    concept: str | None
    method: str
    note: str = ""


def read_overrides(path: Path, lexicon: Lexicon) -> dict[str, str | None]:
    """The concept for each published name, or None for a name that must stay unmatched."""
    table = read_table(path, {"name": [], "concept": ["match"]})
    concepts = {cell: lexicon.concept_named(cell) for cell in table["concept"]}
    unknown = [cell for cell, concept in concepts.items() if cell and not concept]
    refuse(table["concept"], table["concept"].isin(unknown), "is not in the lexicon")
    refuse(table["name"], table["name"] == "", "is empty")
    refuse(table["name"], table["name"].map(_folded).duplicated(), "is listed twice")
    return {_folded(name): concepts[cell] for name, cell in table.to_numpy()}


class Matcher:
    def __init__(self, lexicon: Lexicon, overrides: Mapping[str, str | None] | None = None) -> None:
        self._lexicon = lexicon
        self._overrides = overrides or {}
        self.unused_overrides = set(self._overrides)
        foods = lexicon.of_kind("food").dropna(subset="species")
        self._species = dict(zip(foods["concept"], foods["species"], strict=True))
        latin = lexicon.names[lexicon.names["role"] == "species"]
        self._taxa = {
            taxon: concept
            for name, concept in latin[["name", "concept"]].to_numpy()[::-1]
            if (taxon := parse_taxon(name))
        }
        self._genera = {(concept, taxon.genus) for taxon, concept in self._taxa.items()}
        self._genera |= set(zip(foods["concept"], foods["genus"].str.lower(), strict=True))

    def match(self, kind: str, name: str, scientific_name: str = "") -> Match:
        for key in map(_folded, (name, scientific_name)):
            if key in self._overrides and self._lexicon.kinds.get(self._overrides[key] or "", kind) == kind:
                self.unused_overrides.discard(key)
                return Match(self._overrides[key], "override")
        if kind == "food":
            return self._match_food(name, scientific_name)
        # One letter tells genistein from genistin, so these names are never matched by their spelling.
        restored = {match.concept for text in with_greek_letters(name) if (match := self._named(kind, text))}
        if len(restored) == 1:
            return Match(restored.pop(), "fuzzy", "a Greek letter was restored")
        return (None if "?" in name else self._named(kind, name)) or Match(None, "none", "not in the lexicon")

    def _named(self, kind: str, name: str) -> Match | None:
        concept = self._lexicon.concept_named(name)
        if concept is None or self._lexicon.kinds[concept] != kind:
            return None
        is_exact = plain_spelling(name) in common_spellings(plain_spelling(concept))
        return Match(concept, "exact" if is_exact else "synonym")

    def _match_food(self, name: str, scientific_name: str) -> Match:
        named = self._named("food", name)
        taxon = parse_taxon(scientific_name)
        if taxon is None:
            # A table of one column may hold scientific names.
            return named or self._by_species(name) or self._miss(name)
        if not taxon.epithet:
            return self._by_genus(taxon, name, named)
        if (abbreviated := _ABBREVIATED_SPECIES.search(name)) and abbreviated[1] != taxon.epithet:
            return Match(None, "none", "the two names give different species")
        by_species = self._by_species(scientific_name)
        if named:
            species = self._species.get(str(named.concept))
            if (own := parse_taxon(species or "")) and own.is_abbreviated_as(taxon):
                return named
            if species is None or (by_species and self._species.get(str(by_species.concept)) == species):
                return named
            return Match(None, "none", f"the lexicon's {named.concept} is {species}")
        if by_species is None:
            return Match(None, "none", "the species is not in the lexicon")
        return by_species if taxon.variety and taxon in self._taxa else self._within(by_species, taxon, name)

    def _by_species(self, scientific_name: str) -> Match | None:
        taxon = parse_taxon(scientific_name)
        if taxon is None or not taxon.epithet:
            return None
        for known in (taxon, taxon.species):
            if known in self._taxa:
                return Match(self._taxa[known], "species")
        restored = {parse_taxon(text) for text in with_greek_letters(scientific_name)}
        near = [known for known in self._taxa if known in restored or known.is_misspelt_as(taxon.species)]
        if len({self._taxa[known] for known in near}) == 1:
            return Match(self._taxa[near[0]], "fuzzy", f"read as {near[0]}")
        return None

    def _within(self, by_species: Match, taxon: Taxon, name: str) -> Match:
        """One species may yield several foods: "green zucchini" is no pumpkin, and tinda no watermelon."""
        species = self._species.get(str(by_species.concept))
        named = {food for food in self._foods_in(name) if self._species.get(food) == species}
        specific = named - {str(by_species.concept)}
        if len(specific) == 1:
            return by_species._replace(concept=specific.pop())
        if taxon.variety and not named:
            return Match(None, "none", "the variety is not in the lexicon")
        return by_species

    def _by_genus(self, taxon: Taxon, name: str, named: Match | None) -> Match:
        """The common name must single out one food of the genus."""
        members = {concept for concept, genus in self._genera if genus == taxon.genus}
        if named and (named.concept in members or named.concept not in self._species):
            return named._replace(note=_ONLY_THE_GENUS)
        words = set(plain_spelling(name).split())
        candidates = self._foods_in(name) & members
        if not candidates and len(members) == 1:
            current = (food for food in members if self._species.get(food, "").startswith(f"{taxon} "))
            candidates = {food for food in current if words & set(food.split())}
        if len(candidates) == 1:
            return Match(candidates.pop(), "genus", _ONLY_THE_GENUS)
        return Match(None, "none", f"no single food of the genus {taxon} fits")

    def _foods_in(self, name: str) -> set[str]:
        """The foods named by runs of the name's words, apart from runs inside longer ones."""
        words = re.findall(r"[^\s,()/]+", name)[:_MOST_WORDS]
        foods, covered = set(), 0
        for start in range(len(words)):
            for end in range(len(words), max(start, covered), -1):
                if named := self._named("food", " ".join(words[start:end])):
                    foods.add(str(named.concept))
                    covered = end
                    break
        return foods

    def _miss(self, name: str) -> Match:
        nearest = process.extractOne(name.lower(), list(self._species), scorer=OSA.distance, score_cutoff=2)
        return Match(None, "none", f"the nearest name is {nearest[0]}" if nearest else "not in the lexicon")


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
