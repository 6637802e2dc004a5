"""Turns of phrase that a database words differently. The list is model-compiled."""

from itertools import chain

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import is_content
from veg2vec.meals.spans import Words
from veg2vec.meals.words import split_words

# Both sides have as many words, so that each word keeps its place in the text.
_IDIOMS = """
mac and cheese: macaroni and cheese
mac n cheese: macaroni and cheese
semi skimmed: reduced fat
vegan sausage: meatless sausage
vegetarian sausage: meatless sausage
veggie sausage: meatless sausage
bag of crisps: serving of chips
packet of crisps: serving of chips
coke zero: diet cola
pepsi max: diet cola
eggs over easy: eggs , fried
rasher: slice
fish and chips: fish and fries
fish n chips: fish and fries
grilled cheese: sandwich cheese
pb and j: pb and jelly
"""
_PAIRS = [tuple(map(split_words, line.split(":"))) for line in _IDIOMS.strip().splitlines()]


class Rewording:
    def __init__(self, catalogue: Catalogue) -> None:
        """An idiom applies only if the database lacks the dish, and knows the words that replace it."""
        known = {*catalogue.foods_with, *chain(*catalogue.rules)}
        self._pairs = [
            (said, meant)
            for said, meant in _PAIRS
            if known.issuperset(filter(is_content, meant)) and not _is_a_dish(said, catalogue)
        ]
        self._openings = {said[0] for said, _ in self._pairs}

    def apply(self, typed: Words) -> list[str]:
        words = list(typed)
        for at in (at for at, word in enumerate(typed) if word in self._openings):
            for said, meant in self._pairs:
                if words[at : at + len(said)] == said:
                    words[at : at + len(said)] = meant
        return words


def _is_a_dish(said: list[str], catalogue: Catalogue) -> bool:
    foods = (catalogue.descriptions[food] for food in catalogue.foods_with_all(said))
    return any(food.parts[0][: len(said)] == said and not food.is_branded for food in foods)
