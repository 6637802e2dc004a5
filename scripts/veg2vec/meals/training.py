"""Trains the default method: a tagger that finds spans, and a ranker that names their foods."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from veg2vec.config.meals import MealsConfig
from veg2vec.errors import InputError
from veg2vec.meals.alignment import align
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import QUALIFIERS, is_everyday
from veg2vec.meals.files import NICKNAMES, RANKER, TAGGER
from veg2vec.meals.generation import MealWriter
from veg2vec.meals.logs import logged_meals
from veg2vec.meals.ranker import train_ranker
from veg2vec.meals.spans import LabelledMeal, LoggedMeal
from veg2vec.meals.spelling import Speller
from veg2vec.meals.tagger import train_tagger

logger = logging.getLogger(__name__)

# Logs are tidy sentences, so the tagger always sees some bare lists and some text without food.
_TAGGER_SHARE, _CHATTER_SHARE = 8, 10
_NICKNAME_USES, _NICKNAME_SHARE = 3, 0.3


def train_reranker(inputs: Path, config: MealsConfig, output: Path, *, use_logs: bool) -> None:
    catalogue = Catalogue.load(inputs)
    if not catalogue.names:
        raise InputError("no description in the food database has a word that could name a food")
    logged = logged_meals(inputs, "train", catalogue) if use_logs else []
    speller = Speller(catalogue, frozenset())
    logged = [LoggedMeal(speller.correct(meal.words), meal.foods) for meal in logged]
    writer = MealWriter(catalogue, config.seed)
    generated = writer.meals(max(config.generated_meals - len(logged), 0))
    logger.info("Training on %d logged and %d generated meals", len(logged), len(generated))
    located = align(logged, catalogue) if logged else []
    (output / NICKNAMES).write_text("\n".join(_nicknames(located, catalogue)), "utf-8")
    meals = located + generated
    extras = writer.meals(len(logged) // _TAGGER_SHARE) + writer.chatter(len(meals) // _CHATTER_SHARE)
    train_tagger(meals + extras, catalogue, output / TAGGER)
    with threadpool_limits(1):
        train_ranker(meals, catalogue, np.random.default_rng(config.seed)).save(output / RANKER)


def _nicknames(meals: Sequence[LabelledMeal], catalogue: Catalogue) -> list[str]:
    """Words such as "oj", which loggers often use on their own for a food."""
    uses = Counter(word for meal in meals for word in meal.words)
    alone = Counter(meal.words[start] for meal in meals for start, end in meal.extents if end == start + 1)
    often = {word for word, count in alone.items() if count >= max(_NICKNAME_USES, _NICKNAME_SHARE * uses[word])}
    return sorted(word for word in often - catalogue.names - QUALIFIERS if not is_everyday(word))
