"""Scientific names as tables write them, with authors, hybrid signs and slips of the pen."""

import re
from typing import NamedTuple

from rapidfuzz.distance import OSA

from veg2vec.tables.cells import MISSING

_GREEK_LETTERS = ("alpha", "beta", "gamma", "delta")
_NOT_AN_EPITHET = ("sp", "spp", "ssp", "var", "l")
# Italics, quotes, brackets around the whole name, and the place for a space in "A.sativum".
_DECORATION = re.compile(r"""</?(?:i|em)>|[_*"]|^\(|\)$|(?<=^[a-z]\.)""")
_HYBRID_SIGN = re.compile(r"×|(?<!\S)x(?!\S)")
_VARIETY = re.compile(r" (?:var|subsp|ssp)\.? ([a-z-]+)")
_GENDER_ENDING = re.compile("(?:us|um|a|is|e)$")
# Short names are often one letter apart by right: Acer and Cicer, Morus alba and Cornus alba.
_SHORTEST_TO_CORRECT = 7


class Taxon(NamedTuple):
    """In lower case. The epithet is empty where a name gives only the genus."""

    genus: str
    epithet: str = ""
    variety: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self)).capitalize()

    @property
    def species(self) -> "Taxon":
        return Taxon(self.genus, self.epithet)

    def is_abbreviated_as(self, other: "Taxon") -> bool:
        return (self.genus[0], self.epithet) == (other.genus, other.epithet)

    def is_misspelt_as(self, other: "Taxon") -> bool:
        """One half of the binomial is the same, and the other differs by one letter or its ending."""
        if self.variety or not self.epithet or not other.epithet:
            return False
        if self.epithet == other.epithet:
            return _one_slip_apart(self.genus, other.genus)
        same_stem = _GENDER_ENDING.sub("", self.epithet) == _GENDER_ENDING.sub("", other.epithet)
        return self.genus == other.genus and (same_stem or _one_slip_apart(self.epithet, other.epithet))


def parse_taxon(name: str) -> Taxon | None:
    text = " ".join(_DECORATION.sub(" ", name.lower()).split())
    words = [word.strip(".,") for word in _HYBRID_SIGN.sub(" ", text).split()]
    if not words or words[0] in (*MISSING, "unknown"):
        return None
    if len(words) == 1 or words[1] in _NOT_AN_EPITHET:
        return Taxon(words[0])
    # A cross of two species is neither of them.
    if words[0] in words[2:]:
        return Taxon(words[0], " x ".join(words[1::2]))
    variety = _VARIETY.search(text)
    return Taxon(words[0], words[1], variety[1] if variety else "")


def with_greek_letters(name: str) -> list[str]:
    """What a name may have been before an export turned its Greek letter into a question mark."""
    return [name.replace("?", letter) for letter in _GREEK_LETTERS] if name.count("?") == 1 else []


def _one_slip_apart(word: str, other: str) -> bool:
    return min(len(word), len(other)) >= _SHORTEST_TO_CORRECT and OSA.distance(word, other) == 1
