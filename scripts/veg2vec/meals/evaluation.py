"""Scores every method on the dev and test meals."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.config.meals import MealsConfig
from veg2vec.meals import files, methods
from veg2vec.meals.alignment import align
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.finder import Finder
from veg2vec.meals.logs import load_meals, logged_meals
from veg2vec.meals.scoring import Answers, among, confident, energy_errors, score
from veg2vec.meals.spans import LoggedMeal, Method, Words, gather_spans
from veg2vec.meals.tagger import Tagger

Answerer = Callable[[Sequence[Words]], Answers]
COMMONEST = 101
_THRESHOLDS = np.arange(13) / 20


def evaluate_meals(inputs: Path, config: MealsConfig, output: Path, *, published: bool) -> None:
    """Thresholds are chosen on dev and applied to both splits."""
    catalogue = Catalogue.load(inputs)
    train, dev, test = (load_meals(inputs, split, catalogue, config) for split in ("train", "dev", "test"))
    source = {
        split: "logs" if logged_meals(inputs, split, catalogue) else "generated" for split in ("train", "dev", "test")
    }
    splits = {"dev": dev, "test": test}
    located = {split: align(meals, catalogue) for split, meals in splits.items()}
    energy = catalogue.foods["energy_kcal"].to_numpy()
    counts = Counter(food for meal in train for food in meal.foods)
    commonest = {food for food, _ in counts.most_common(COMMONEST)}
    answerers = list(_own_methods(inputs, catalogue, source["train"]))
    if published:
        foods_per_meal = round(counts.total() / len(train))
        answerers += _published_methods(inputs / files.PUBLISHED, catalogue, source["train"], foods_per_meal)

    rows = []
    for method, trained_on, answer in answerers:
        whole = {split: (meals, answer([meal.words for meal in meals])) for split, meals in splits.items()}
        narrowed = {split: among(*pair, commonest) for split, pair in whole.items()}
        for task, pairs in {"all": whole, "confident": whole, "commonest": narrowed}.items():
            threshold = 0.0 if task == "all" else _best_threshold(*pairs["dev"])
            for split, (meals, answers) in pairs.items():
                row = {"method": method, "trained_on": trained_on, "task": task, "split": split}
                labels = {"scored_on": source[split], "meals": len(meals), "min_confidence": threshold}
                has_spans = task == "all" and "no decoding" not in method
                errors = pd.Series(energy_errors(located[split], answers, energy) if has_spans else [], dtype=float)
                energies = {"energy_error_mean": errors.mean(), "energy_error_median": errors.median()}
                rows.append(row | labels | score(meals, confident(answers, threshold)) | energies)
    pd.DataFrame(rows).to_parquet(output, index=False)


def _best_threshold(meals: Sequence[LoggedMeal], answers: Answers) -> float:
    return float(max(_THRESHOLDS, key=lambda threshold: score(meals, confident(answers, threshold))["f1"]))


def _own_methods(inputs: Path, catalogue: Catalogue, trained_on: str) -> Iterator[tuple[str, str, Answerer]]:
    """Each as `veg2vec meal` runs it, with its handling of typos and negation."""

    def answerer(method: Method, *, as_eaten: bool) -> Answerer:
        finder = Finder(method, catalogue, as_eaten=as_eaten)
        return lambda meals: [found.spans for found in finder.find(meals)]

    default = methods.reranker(inputs / files.RERANKER, catalogue)
    yield "reranker", trained_on, answerer(default, as_eaten=True)
    yield "reranker, any form", trained_on, answerer(default, as_eaten=False)
    if trained_on == "logs":
        no_logs = methods.reranker(inputs / files.RERANKER_NO_LOGS, catalogue)
        yield "reranker", "generated", answerer(no_logs, as_eaten=True)
    yield "word-matching", "nothing", answerer(methods.word_matching(catalogue), as_eaten=True)


def _published_methods(
    folder: Path, catalogue: Catalogue, trained_on: str, foods_per_meal: int
) -> Iterator[tuple[str, str, Answerer]]:
    """Each as published, with nothing added."""
    from veg2vec.meals.published.decoding import Decoder  # Needs the neural extra.

    first, retrained = (Decoder.load(folder / name, catalogue) for name in (files.CNN_MEAL_LEVEL, files.CNN))
    baseline = Method("crf", Tagger(folder / files.CRF_BASELINE, None).locate, methods.word_matching(catalogue).rank)
    for name, decoder in {"cnn": retrained, "cnn, no retraining": first}.items():
        yield name, trained_on, partial(_answer, Method(name, decoder.locate, decoder.rank))
        yield f"{name}, no decoding", trained_on, partial(decoder.whole_meal_spans, foods_per_meal=foods_per_meal)
    yield "crf with lookup", trained_on, partial(_answer, baseline)


def _answer(method: Method, meals: Sequence[Words]) -> Answers:
    extents = method.locate(meals)
    return gather_spans(extents, method.rank(meals, extents))
