"""Which abstracts a question may be answered from."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
import pyarrow.compute as pc

from veg2vec.arrays import Bools
from veg2vec.errors import InputError
from veg2vec.mentions.design import DESIGNS
from veg2vec.search.index import SearchIndex
from veg2vec.search.terms import concept_term

# Narrower designs that people ask for, under the design that holds them.
_KINDS_OF = {
    "human trial": r"rct|(randomi[sz]ed )?(controlled )?(clinical )?trial",
    "observational": r"cohort|case control|cross sectional",
    "review": r"systematic review|meta ?analys[ie]",
}


@dataclass(frozen=True)
class Filters:
    since: int | None = None
    until: int | None = None
    foods: tuple[str, ...] = ()
    """An abstract must name all of them."""
    designs: tuple[str, ...] = ()
    """An abstract must have one of them."""
    retracted: bool = False

    def apply(self, index: SearchIndex, matching: Bools) -> tuple[Bools, list[str]]:
        """The abstracts that pass, and notes on the `matching` ones that may have been wanted but do not."""
        allowed = np.ones(len(index), np.bool_)
        for food in self.foods:
            allowed &= _naming(index, food)
        # Each doubt holds a filter's verdicts, and the abstracts that it drops without knowing better.
        doubts: dict[str, tuple[Bools, Bools]] = {}
        if self.since is not None or self.until is not None:
            doubts["of unknown year"] = self._by_year(index)
        if self.designs:
            doubts["of unknown design"] = self._by_design(index)
        if not self.retracted:
            retracted = np.asarray(index.papers["retracted"])
            doubts["retracted"] = ~retracted, retracted
        possible = np.logical_and.reduce([matching, allowed, *(passes | doubt for passes, doubt in doubts.values())])
        counts = {reason: np.count_nonzero(possible & doubt & ~passes) for reason, (passes, doubt) in doubts.items()}
        left_out = ", ".join(f"{count:,} {why}" for why, count in counts.items() if count or why != "retracted")
        notes = [
            f"'{typed}' is searched as the wider design '{_design(typed)}'."
            for typed in self.designs
            if _singular(typed) not in DESIGNS
        ]
        notes += [f"Matching abstracts left out: {left_out}."] if left_out else []
        return np.logical_and.reduce([allowed, *(passes for passes, _ in doubts.values())]), notes

    def _by_year(self, index: SearchIndex) -> tuple[Bools, Bools]:
        since = -np.inf if self.since is None else self.since
        until = np.inf if self.until is None else self.until
        if since > until:
            raise InputError(f"the first year, {since}, is after the last, {until}")
        years = np.asarray(index.papers["year"], np.float64)
        return (years >= since) & (years <= until), np.isnan(years)

    def _by_design(self, index: SearchIndex) -> tuple[Bools, Bools]:
        designs = index.papers["design"]
        passes = np.logical_or.reduce([np.asarray(pc.equal(designs, _design(typed))) for typed in self.designs])
        return passes, np.asarray(pc.equal(designs, "unknown"))


def _design(typed: str) -> str:
    for design in DESIGNS:
        if _singular(typed) == design or re.fullmatch(_KINDS_OF.get(design, design), _singular(typed)):
            return design
    raise InputError(f"'{typed}' is not a study design; choose from: {', '.join(DESIGNS)}")


def _singular(design: str) -> str:
    """Such as "animal" for "Animal-studies"."""
    return re.sub(r"( stud(y|ies)|s)$", "", " ".join(re.findall(r"[^\s_-]+", design.lower())))


def _naming(index: SearchIndex, food: str) -> Bools:
    lexicon = index.model.lexicon
    if (concept := lexicon.concept_named(food)) is None:
        nearest = get_close_matches(food.lower(), lexicon.of_kind("food")["concept"].tolist(), n=1)
        raise InputError(f"'{food}' is not in the lexicon" + "".join(f"; did you mean '{name}'?" for name in nearest))
    term = index.vocabulary.terms.get(concept_term(concept))
    return index.holding([] if term is None else [term])
