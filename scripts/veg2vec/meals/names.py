"""What a food's name asks of a description, once the coding rules have been applied."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.claims import fold_claims, is_claim
from veg2vec.meals.defaults import NEEDED
from veg2vec.meals.english import is_content, word_set
from veg2vec.meals.exclusions import CHEESE_DISHES
from veg2vec.meals.ordinariness import COOKED_WORDS, MEATS, Profile, noun_of

_UNCOOKED_WORDS = word_set("raw uncooked unprepared dry")
_UNREADY_WORDS = _UNCOOKED_WORDS | word_set(
    "undiluted powder powdered dough dried dehydrated condensed concentrate mix baby babyfood infant toddler"
)
# "Tuna salad" is no kind of lettuce.
_ONLY_ALONE = word_set("salad burger chip crisp fry soda chocolate dressing sandwich mince chili")
# These are made with meat and without. Model-compiled.
RECIPES = word_set(
    """
    soup chowder broth stew curry chili casserole pie pizza lasagna ravioli dumpling burrito taco quesadilla enchilada
    empanada sandwich burger biscuit roll salad sauce gravy pasta spaghetti noodle rice bean potato stuffing
    """
)
_HANDLING = word_set("fresh chopped sliced diced cut")

Said = tuple[str, ...]


class Name(NamedTuple):
    spoken: list[str]
    """The words that a description should have."""
    expected: set[str]
    """Further words that it may well have."""
    noun: str | None
    has_rule: bool
    is_meatless: bool
    """Whether it is a dish in which neither the words nor a rule put meat or fish."""
    must_be_ready: bool
    must_be_uncooked: bool

    def is_wrong_form(self, food: Profile) -> bool:
        return (food.is_unready and self.must_be_ready) or (food.is_cooked and self.must_be_uncooked)

    def unsaid(self, food: Profile) -> frozenset[str]:
        """The food's telling words that the name leaves out."""
        return food.telling.difference(self.spoken, self.expected)

    def intrusion(self, food: Profile) -> int:
        """What the food adds to a meatless dish: 2 for meat or fish, and 1 for egg or cheese."""
        if not self.is_meatless:
            return 0
        added = food.ingredients.difference(self.spoken, self.expected, ["cheese"] * (self.noun in CHEESE_DISHES))
        return bool(added) + (not MEATS.isdisjoint(added))


def interpret(catalogue: Catalogue, said: Said) -> Name:
    folded = tuple(fold_claims(said))
    words, implied = _apply_rule(catalogue, folded)
    words = [word for word in words if word not in _HANDLING]
    # "White rice" says only what the rule for "rice" implies.
    has_rule = folded in catalogue.rules or bool(implied and {*implied, words[-1]}.issuperset(folded))
    spoken = list(filter(is_content, dict.fromkeys(words)))
    noun = noun_of([word for word in words if not is_claim(word)])
    is_meatless = noun in RECIPES and MEATS.isdisjoint([*words, *implied, *said])
    return Name(
        spoken=spoken,
        expected={*implied, *folded, *map("".join, pairwise(said)), *["meatless"] * is_meatless}.difference(spoken),
        noun=noun,
        has_rule=has_rule,
        is_meatless=is_meatless,
        must_be_ready=_UNREADY_WORDS.isdisjoint([*said, *(implied if has_rule else ())]),
        must_be_uncooked=not _UNCOOKED_WORDS.isdisjoint(said) and COOKED_WORDS.isdisjoint(said),
    )


def _apply_rule(catalogue: Catalogue, name: Said) -> tuple[Sequence[str], list[str]]:
    """The name in the database's words, and what the rule for its longest ending implies."""
    ruled = (at for at in range(len(name)) if name[at:] in catalogue.rules)
    cut = next((at for at in ruled if at == 0 or " ".join(name[at:]) not in _ONLY_ALONE), None)
    if cut is None:
        return name, []
    kind, ending = name[:cut], name[cut:]
    noun, *implied = fold_claims(catalogue.rules[ending])
    asked = {*ending, *NEEDED[ending]}
    kept = [word for word in implied if word in asked or (is_claim(word) and len(ending) > 1)]
    # The rule for "syrup" says nothing of maple syrup.
    is_another_kind = noun in ending and not catalogue.names.isdisjoint(kind)
    return [*kind, *kept, noun], [] if is_another_kind else implied
