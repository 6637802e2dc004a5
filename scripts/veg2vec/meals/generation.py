"""Meals written from the database's own descriptions, for users who have no logs."""

import random
from collections import Counter
from itertools import accumulate

import numpy as np

from veg2vec.meals.catalogue import Catalogue, Description
from veg2vec.meals.english import FILLERS, is_content, word_frequencies, word_set
from veg2vec.meals.everyday import Everyday
from veg2vec.meals.spans import Extent, LabelledMeal
from veg2vec.meals.words import split_words


def _phrases(text: str) -> list[list[str]]:
    return [split_words(phrase.strip()) for phrase in text.split("|")]


_OPENINGS = _phrases(
    "| | | | i had | i ate | today i had | today i ate | for breakfast i had | for lunch i ate | lunch: "
    "| for dinner tonight we had | for a snack , i had | this morning i drank | breakfast was | dinner - "
    "| i made a salad with | i had a sandwich with | i made a smoothie with | a salad of | 8 am "
    "| my meal consisted of | i prepared a sandwich made of | at 12:30 i snacked on | i cooked"
    "| i ate a smoothie made with | my salad was made from | a sandwich on | i am going to have | i added"
)
_JOINS = _phrases(
    ", | , | , | and | and | and | , and | with | with | , then | . i also had | topped with | on | in "
    "| . later i drank | followed by | served with | mixed with | ; | plus | or | with no | without | /"
)
_AMOUNTS = _phrases(
    "| | | | | | | | a | a | an | some | one | 2 | three | a few | half a | a small | 2 large | a cup of "
    "| 1 cup | 1/2 cup of | a half cup of | a glass of | a bowl of | two slices of | a slice of | 200 g "
    "| 6 oz of | a piece of | a handful of | 1 tbsp | two teaspoons of | a can of | 250 ml of | my"
)
_PREPARATIONS = _phrases("|" * 40 + "fresh | chopped | sliced | cooked | grilled | homemade")
_CLOSINGS = _phrases("| | | | . | . | . | for dinner | for lunch . | on the side . | at work | today | (150 g)")
# People leave these out, however early a description has them.
_UNSPOKEN = word_set(
    """
    raw unprepared prepared commercially commercial enriched unenriched drained solid liquid separable
    trimmed regular all variety type ready eat drink serve heat added vitamin fluid mature immature
    nfs ns form fresh include year round average broiler fryer pack only grade choice select unheated
    """
)
_PART_CHANCES = (0.6, 0.3, 0.15, 0.06)
_FAMILY_DAMPING = 0.6
_FREQUENCY_POWER = 0.25
_ODDNESS_POWER = 0.5
_ASIDE_CHANCE = 0.12
_CHATTER_WORDS = 3000


class MealWriter:
    """Writes meals whose spans are known, about common foods more often than rare ones."""

    def __init__(self, catalogue: Catalogue, seed: int) -> None:
        self._catalogue = catalogue
        self._random = random.Random(seed)
        self._weights = list(accumulate(_commonness(catalogue)))
        frequency = word_frequencies()
        everyday = split_words(" ".join(sorted(frequency, key=frequency.__getitem__)[-_CHATTER_WORDS:]))
        self._chatter = [word for word in everyday if word not in catalogue.names]
        self._fillers = sorted(FILLERS)

    def meals(self, count: int) -> list[LabelledMeal]:
        return [self._meal() for _ in range(count)]

    def chatter(self, count: int) -> list[LabelledMeal]:
        """Strings of everyday words that name no food."""
        return [LabelledMeal(self._babble(self._random.randint(1, 10)), [], []) for _ in range(count)]

    def _babble(self, length: int) -> list[str]:
        pick = self._random.choice
        return [pick(pick((self._chatter, self._fillers))) for _ in range(length)]

    def _meal(self) -> LabelledMeal:
        pick = self._random.choice
        drawn = self._random.choices(range(len(self._weights)), cum_weights=self._weights, k=pick((1, 2, 3, 3, 4)))
        words = list(pick(_OPENINGS))
        extents: list[Extent] = []
        foods: list[int] = []
        is_bare_list = self._random.random() < 0.05
        for food in drawn:
            if name := self._name(self._catalogue.descriptions[food]):
                if not is_bare_list:
                    words += [*(pick(_JOINS) if foods else ()), *pick(_AMOUNTS)]
                    name = [*pick(_PREPARATIONS), *name]
                extents.append((len(words), len(words) + len(name)))
                foods.append(food)
                words += name
                if self._random.random() < _ASIDE_CHANCE:
                    words += self._babble(pick((1, 2, 3)))
        return LabelledMeal(words + pick(_CLOSINGS), extents, foods)

    def _name(self, description: Description) -> list[str]:
        """Say "Cheese, cheddar, sharp" as "cheese", "cheddar", "sharp cheddar cheese" and so on."""
        chance = self._random.random
        head, *parts = (self._alternative(part) for part in description.parts)
        if description.asides and chance() < 0.1:
            head = self._alternative(self._random.choice(description.asides))
        if description.is_branded and parts:
            head, parts = parts[0], [head, *parts[1:]]
        before: list[str] = []
        for place, part in enumerate(parts):
            names_a_food = not self._catalogue.names.isdisjoint(part)
            weight = _PART_CHANCES[min(place, len(_PART_CHANCES) - 1)] * (1.2 if names_a_food else 0.8)
            if part and part[0] not in FILLERS and chance() < weight:
                before = [word for word in part if word not in _UNSPOKEN] + before
        if len(head) > 2 and chance() < 0.4:
            head = head[self._random.randrange(1, len(head)) :]
        if before and before[-1] in self._catalogue.names and chance() < 0.25:
            head = []
        elif description.headings and chance() < 0.1:
            head = [*head, description.headings[0][-1]]
        words = list(dict.fromkeys([*(word for word in before if word not in head), *head]))
        content = [place for place, word in enumerate(words) if is_content(word)]
        return words[content[0] : content[-1] + 1] if content else []

    def _alternative(self, part: list[str]) -> list[str]:
        """One side of "cos or romaine"."""
        if "or" not in part:
            return part
        at = part.index("or")
        return self._random.choice((part[:at], part[at + 1 :]))


def _commonness(catalogue: Catalogue) -> list[float]:
    """Nine hundred cuts of beef are not eaten nine hundred times as often as one kale."""
    families = [" ".join(description.parts[0]) for description in catalogue.descriptions]
    sizes, frequency, everyday = Counter(families), word_frequencies(), Everyday(catalogue)
    weights = []
    for food, (description, family) in enumerate(zip(catalogue.descriptions, families, strict=True)):
        familiarity = min((frequency.get(word, 0) for word in description.parts[0]), default=0) + 100
        oddness = everyday.oddness(food, tuple(description.parts[0])).damped
        weights.append(
            min(familiarity, 5000) ** _FREQUENCY_POWER
            * np.exp(-_ODDNESS_POWER * oddness)
            / sizes[family] ** _FAMILY_DAMPING
        )
    return weights
