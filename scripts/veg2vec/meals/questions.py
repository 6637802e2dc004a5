"""A follow-up question, where the best food is not what was said, or its rivals differ enough to matter."""

import numpy as np

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.claims import fold_claims
from veg2vec.meals.english import word_set
from veg2vec.meals.exclusions import PLANTS
from veg2vec.meals.matching import SHAPES
from veg2vec.meals.names import RECIPES
from veg2vec.meals.spans import Span, Words

# Two foods differ when the gap per 100 g passes this, and one has half as much again as the other.
_GAPS = {
    "energy_kcal": (25.0, "kcal"),
    "fat_g": (3.0, "g fat"),
    "sugars_g": (5.0, "g sugars"),
    "sodium_mg": (200.0, "mg sodium"),
}
_DIETS = word_set("dried meatless vegan vegetarian nonalcoholic caffeine-free lactose-free gluten-free")
_ESSENTIAL = PLANTS | RECIPES | _DIETS
_NO_FOODS = SHAPES | {"roast"}
_RATIO = 1.5
_RIVALS = 4
_RIVAL_SHARE = 0.3


class Questioner:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, foods = catalogue, catalogue.foods
        self._descriptions = foods["description"].tolist()
        self._values = foods[list(_GAPS)].to_numpy().tolist()

    def ask(self, text: str, said: Words, span: Span) -> str | None:
        likely = np.count_nonzero(span.confidences[: 1 + _RIVALS] >= _RIVAL_SHARE * span.confidences[0])
        best, *rivals = span.foods[:likely].tolist()
        if self._lacks_a_name(best, said):
            return f'No food matches all of "{text}". Is {self._descriptions[best]} near enough?'
        for rival in rivals:
            for one, other, (gap, unit) in zip(self._values[best], self._values[rival], _GAPS.values(), strict=True):
                if abs(one - other) >= gap and max(one, other) >= _RATIO * min(one, other):
                    return (
                        f'Which was "{text}": {self._descriptions[best]} ({one:.0f} {unit} per 100 g), '
                        f"or {self._descriptions[rival]} ({other:.0f})?"
                    )
        return None

    def _lacks_a_name(self, food: int, said: Words) -> bool:
        """As soy milk does for "oat milk". Words are run together, since "cornflakes" are corn flakes."""
        rules = self._catalogue.rules
        if len(said) < 2 or tuple(said) in rules:
            return False
        words = self._catalogue.descriptions[food].words
        described = "".join([*words, *fold_claims(words)])
        lacking = (
            word
            for word in fold_claims(said)
            if word not in described and rules.get((word,), [word])[0] not in described
        )
        return any(word in self._catalogue.heads or word in _ESSENTIAL for word in lacking if word not in _NO_FOODS)
