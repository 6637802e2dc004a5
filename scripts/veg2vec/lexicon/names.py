"""Gives every spelling of every name to exactly one token."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from veg2vec.lexicon.spellings import (
    common_spellings,
    plain_spelling,
    species_spellings,
    token_of,
    without_hybrid_sign,
)


@dataclass
class Name:
    name: str
    concept: str | None
    role: str
    token: str = ""
    ambiguous: bool = False
    spellings: list[str] = field(default_factory=list)

    @property
    def spelling(self) -> str:
        return without_hybrid_sign(self.name) if self.role == "species" else plain_spelling(self.name)

    @property
    def variants(self) -> list[str]:
        return (species_spellings if self.role == "species" else common_spellings)(self.spelling)


def name_table(names: list[Name], ambiguous: Iterable[str], exceptions: Iterable[str]) -> pd.DataFrame:
    """Where two names share a spelling, the one that is written that way wins, and then the earlier one."""
    owners: dict[str, Name] = {}
    variants: dict[str, Name] = {}
    for name in names:
        spelling = name.spelling
        # "oats" listed after "oat" is the same name, not a second token.
        is_variant = name.role != "name" and spelling in variants and variants[spelling].concept == name.concept
        if spelling and spelling not in owners and not is_variant:
            name.token = token_of(spelling)
            owners[spelling] = name
            for variant in name.variants:
                variants.setdefault(variant, name)
    spelled = variants | owners
    for spelling, name in spelled.items():
        name.spellings.append(spelling)
    for spelling in spelled.keys() & map(plain_spelling, ambiguous):
        spelled[spelling].ambiguous = True

    blockers = []
    for phrase in dict.fromkeys(map(plain_spelling, exceptions)):
        if phrase and phrase not in spelled:
            spellings = [variant for variant in dict.fromkeys(common_spellings(phrase)) if variant not in spelled]
            blockers.append(Name(phrase, None, "exception", token_of(phrase), spellings=spellings))
    return pd.DataFrame([vars(name) for name in (*owners.values(), *blockers)])
