"""The name in an ingredient line: "2 large garlic cloves, finely chopped" names garlic."""

import re
from collections.abc import Iterable

from veg2vec.words import split_words

_MEASURES = """
    cup c tablespoon tbsp tbs tb teaspoon tsp t ounce oz pound lb gram g kilogram kg ml l liter litre quart qt
    pint gallon fl fluid inch inches cm pinch pinches dash dashes drop handful splash can jar bottle box boxes
    bag package pkg packet envelope container carton bunch bunches head sprig stalk stick slice piece cube
    strip wedge sheet ear knob dozen x loaf loaves ball chunk
"""
_QUALIFIERS = """
    a an the of about plus more each some few several one two three four six eight half and or to in into
    large small medium big extra-large thick thin long heaping scant packed level generous additional optional
    fresh freshly finely coarsely thinly roughly lightly very well good good-quality high-quality store-bought
    homemade chopped minced sliced diced grated shredded crushed ground peeled seeded pitted trimmed halved
    quartered cubed torn melted softened chilled cold warm lukewarm boiling room-temperature beaten sifted
    divided drained rinsed thawed frozen ripe boneless skinless bone-in skin-on unsalted kosher extra-virgin
    all-purpose low-sodium low-salt reduced-sodium pure granulated salted toasted
    cooked crumbled but see note below if serve lengthwise crosswise squeezed made firmly
    garnish accompaniment accompaniments
"""
_NOT_NAMES = {*_QUALIFIERS.split(), *(unit + end for unit in _MEASURES.split() for end in ("", "s"))}
_CONNECTORS = {"and", "or", "of"}
_NOT_FOOD = re.compile(r"\W*(special )?equipment\b|\W*ingredient info|\W*\*|.*:\s*$", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)")
_CLAUSE = re.compile(r"[,;]")
_REMARK = re.compile(r"\b(?:for|such as|to taste|as needed|with|from|at room|cut|preferably|until)\b", re.IGNORECASE)
_PART_OF = re.compile(
    r"^(?:finely |grated |fresh )*(zest|juice|peel|seeds)(?: and \w+)? (?:of|from) (.*)", re.IGNORECASE
)


def ingredient_names(lines: Iterable[str]) -> list[str]:
    """The distinct names in a recipe's lines, in their order."""
    return list(dict.fromkeys(filter(None, map(ingredient_name, lines))))


def ingredient_name(line: str) -> str:
    """Lower-case words without amounts, measures and preparation; empty if the line names nothing."""
    if _NOT_FOOD.match(line):
        return ""
    # The name may follow a comma, as in "2 boneless, skinless chicken breasts".
    for clause in _CLAUSE.split(_ASIDE.sub(" ", line)):
        words = split_words(_REMARK.split(_PART_OF.sub(r"\2 \1", clause), maxsplit=1)[0])
        if named := [at for at, word in enumerate(words) if _is_name(word, words)]:
            span = words[named[0] : named[-1] + 1]
            return " ".join(_joined_by_connectors(span, words))
    return ""


def _is_name(word: str, words: list[str]) -> bool:
    if word in ("clove", "cloves"):
        return "garlic" not in words
    return word[0].isalpha() and word not in _NOT_NAMES


def _joined_by_connectors(span: list[str], words: list[str]) -> list[str]:
    kept: list[str] = []
    for word in span:
        if _is_name(word, words) or (word in _CONNECTORS and kept[-1] not in _CONNECTORS):
            kept.append(word)
    return kept
