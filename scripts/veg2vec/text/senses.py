"""Tells "dates and figs" from "the sowing date"."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from veg2vec.arrays import Bools, Int32s, Int64s
from veg2vec.text.tokenized import TokenizedText
from veg2vec.words import MARKERS, PAUSE

OTHER_SENSE = "_(other)"

_FOLLOWS_A_FOOD = (
    "berries consumption cultivar cultivars essential extract extracts flour fruit fruits germplasm intake juice "
    "juices leaf leaves oil oils orchard orchards paste peel peels pomace powder pulp puree rootstock seed "
    "seedlings seeds supplementation syrup tree trees varieties"
)
_PRECEDES_A_FOOD = "ate consumed consuming cooked dried eat eaten eating fresh raw ripe roasted"
_LINKS_A_LIST = (MARKERS[PAUSE], "and", "or")
_LONGEST_LINK = 2


def mark_other_senses(text: TokenizedText, foods: Mapping[str, str], ambiguous: Collection[str]) -> TokenizedText:
    """Give an ambiguous name another token in each document where nothing shows that it is the food.

    A document shows that by using a clear name of the same food, or the ambiguous one in a list of foods or
    beside a word such as "juice". `foods` maps each food name to its concept.
    """
    doubtful = [word for word in ambiguous if word in text.index]
    if not doubtful:
        return text
    numbers = {concept: number for number, concept in enumerate(dict.fromkeys(foods.values()))}
    concept_numbers = np.full(len(text.words), -1)
    for word in foods.keys() & text.index.keys():
        concept_numbers[text.index[word]] = numbers[foods[word]]

    tokens = text.tokens.copy()
    positions = np.flatnonzero(text.marks(foods)[tokens])
    named = tokens[positions]
    documents = np.searchsorted(text.offsets, positions, side="right")
    document_concepts = documents * len(numbers) + concept_numbers[named]
    is_clear = ~text.marks(doubtful)[named] | _has_food_context(text, positions, foods)
    other = ~np.isin(document_concepts, document_concepts[is_clear])

    other_tokens = np.zeros(len(text.words), np.int32)
    other_tokens[[text.index[word] for word in doubtful]] = len(text.words) + np.arange(len(doubtful))
    tokens[positions[other]] = other_tokens[named[other]]
    return replace(text, store=tokens, words=[*text.words, *(word + OTHER_SENSE for word in doubtful)])


def _has_food_context(text: TokenizedText, positions: Int64s, foods: Collection[str]) -> Bools:
    tokens = text.tokens

    def at(step: int) -> Int32s:
        # Wrapping is safe: the text's last token ends a sentence, and that ends every context.
        return tokens.take(positions + step, mode="wrap")

    is_food, is_link = text.marks(foods), text.marks(_LINKS_A_LIST)
    supported = text.marks(_FOLLOWS_A_FOOD.split())[at(1)] | text.marks(_PRECEDES_A_FOOD.split())[at(-1)]
    for direction in (-1, 1):
        linked = np.ones(len(positions), np.bool_)
        for distance in range(1, _LONGEST_LINK + 1):
            linked &= is_link[at(direction * distance)]
            neighbour = at(direction * (distance + 1))
            supported |= linked & is_food[neighbour] & (neighbour != at(0))
    return np.asarray(supported)
