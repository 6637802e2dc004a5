"""Train the encoders on meals, decode, retrain on the spans, and train the CRF baseline on them too."""

import logging
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from veg2vec.config.meals import MealsConfig
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.files import CNN, CNN_MEAL_LEVEL, CRF_BASELINE
from veg2vec.meals.logs import load_meals
from veg2vec.meals.published.decoding import Decoder
from veg2vec.meals.published.encoders import Encoders
from veg2vec.meals.scoring import score
from veg2vec.meals.spans import LoggedMeal, gather_spans
from veg2vec.meals.tagger import train_tagger
from veg2vec.neural.training import prepare

logger = logging.getLogger(__name__)

_OTHER_SCORES = (0.2, 0.3, 0.4, 0.5)
_OPENING_COSTS = (0.15, 0.3)
_TUNING_MEALS = 600


def train_published(inputs: Path, config: MealsConfig, threads: int, output: Path) -> None:
    catalogue = Catalogue.load(inputs)
    train, dev = (load_meals(inputs, split, catalogue, config) for split in ("train", "dev"))
    device = prepare(config.seed, threads)
    encoders = Encoders.untrained(train, catalogue).to(device)
    encoders.learn(train, catalogue, config.cnn_epochs, config.seed)
    decoder = _tune(encoders, catalogue, dev[:_TUNING_MEALS])
    decoder.save(output / CNN_MEAL_LEVEL)

    decoded = decoder.label(train)
    encoders.learn(train, catalogue, config.cnn_epochs, config.seed + 1, decoded)
    _tune(encoders, catalogue, dev[:_TUNING_MEALS]).save(output / CNN)
    train_tagger(decoded, None, output / CRF_BASELINE)


def _tune(encoders: Encoders, catalogue: Catalogue, dev: Sequence[LoggedMeal]) -> Decoder:
    texts, foods = [meal.words for meal in dev], encoders.food_vectors(catalogue)

    def f1(decoder: Decoder) -> float:
        extents = decoder.locate(texts)
        result = score(dev, gather_spans(extents, decoder.rank(texts, extents)))["f1"]
        logger.info("Other at %.2f, opening cost %.2f: dev F1 %.3f", decoder.other, decoder.opening, result)
        return result

    return max((Decoder(encoders, foods, *costs) for costs in product(_OTHER_SCORES, _OPENING_COSTS)), key=f1)
