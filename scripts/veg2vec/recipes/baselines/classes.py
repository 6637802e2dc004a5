"""Dish classes from titles: the Food-101 dishes, then frequent pairs of words."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import Stemmer

from veg2vec.words import split_words

NO_CLASS = -1
MIN_TITLES = 5
MAX_BIGRAMS = 1000

# The classes of Food-101 (Bossard et al., 2014).
FOOD_101 = re.split(
    r",\s+",
    """apple pie, baby back ribs, baklava, beef carpaccio, beef tartare, beet salad, beignets, bibimbap,
    bread pudding, breakfast burrito, bruschetta, caesar salad, cannoli, caprese salad, carrot cake, ceviche,
    cheese plate, cheesecake, chicken curry, chicken quesadilla, chicken wings, chocolate cake,
    chocolate mousse, churros, clam chowder, club sandwich, crab cakes, creme brulee, croque madame, cupcakes,
    deviled eggs, donuts, dumplings, edamame, eggs benedict, escargots, falafel, filet mignon,
    fish and chips, foie gras, french fries, french onion soup, french toast, fried calamari, fried rice,
    frozen yogurt, garlic bread, gnocchi, greek salad, grilled cheese sandwich, grilled salmon, guacamole,
    gyoza, hamburger, hot and sour soup, hot dog, huevos rancheros, hummus, ice cream, lasagna,
    lobster bisque, lobster roll sandwich, macaroni and cheese, macarons, miso soup, mussels, nachos,
    omelette, onion rings, oysters, pad thai, paella, pancakes, panna cotta, peking duck, pho, pizza,
    pork chop, poutine, prime rib, pulled pork sandwich, ramen, ravioli, red velvet cake, risotto, samosa,
    sashimi, scallops, seaweed salad, shrimp and grits, spaghetti bolognese, spaghetti carbonara,
    spring rolls, steak, strawberry shortcake, sushi, tacos, takoyaki, tiramisu, tuna tartare, waffles""",
)
_NOT_DISHES = {"a", "and", "best", "easi", "for", "in", "of", "on", "quick", "recip", "the", "with"}
_STEMMER = Stemmer.Stemmer("english")


class DishClasses:
    def __init__(self, training_titles: Iterable[str]) -> None:
        counts = Counter(bigram for title in training_titles for bigram in _bigrams(title))
        frequent = [bigram for bigram, count in counts.most_common(MAX_BIGRAMS) if count >= MIN_TITLES]
        # Longest first, so that "grilled cheese sandwich with steak" is no steak.
        dishes = sorted(map(_stems, FOOD_101), key=len, reverse=True)
        self.names = list(dict.fromkeys([*dishes, *frequent]))
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._longest = len(dishes[0])

    def of(self, title: str) -> int:
        """The first of `names` that the title holds, or `NO_CLASS`."""
        stems = _stems(title)
        runs = (stems[at : at + size] for at in range(len(stems)) for size in range(1, self._longest + 1))
        return min((self._numbers[run] for run in runs if run in self._numbers), default=NO_CLASS)


def _stems(title: str) -> tuple[str, ...]:
    return tuple(_STEMMER.stemWords(split_words(title.replace("-", " "))))


def _bigrams(title: str) -> list[tuple[str, ...]]:
    return [
        pair
        for pair in dict.fromkeys(pairwise(_stems(title)))
        if all(stem.isalpha() and stem not in _NOT_DISHES for stem in pair)
    ]
