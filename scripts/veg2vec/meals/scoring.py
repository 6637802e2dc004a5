"""Found foods against logged foods. No measure is told how many foods a meal has."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from veg2vec.arrays import Float64s
from veg2vec.meals.spans import LabelledMeal, LoggedMeal, Span

Answers = Sequence[Sequence[Span]]
_ALTERNATIVES = 5


def score(meals: Sequence[LoggedMeal], answers: Answers) -> dict[str, float]:
    """Precision, recall and F1 of each meal's set of best foods, pooled over the meals."""
    logged = given = right = within_reach = spans = 0
    for meal, found in zip(meals, answers, strict=True):
        best = {int(span.foods[0]) for span in found}
        near = {food for span in found for food in span.foods[:_ALTERNATIVES].tolist()}
        logged, given, spans = logged + len(meal.foods), given + len(best), spans + len(found)
        right += len(best.intersection(meal.foods))
        within_reach += len(near.intersection(meal.foods))
    logged = max(logged, 1)
    return {
        "precision": right / max(given, 1),
        "recall": right / logged,
        "f1": 2 * right / (given + logged),
        "top5_recall": within_reach / logged,
        "spans_per_food": spans / logged,
    }


def among(meals: Sequence[LoggedMeal], answers: Answers, foods: Collection[int]) -> tuple[list[LoggedMeal], Answers]:
    """The meals that hold any of these foods, with all other foods struck from both logs and candidates."""
    kept = [
        (LoggedMeal(meal.words, logged), _narrowed(found, foods))
        for meal, found in zip(meals, answers, strict=True)
        if (logged := [food for food in meal.foods if food in foods])
    ]
    return [meal for meal, _ in kept], [found for _, found in kept]


def _narrowed(found: Sequence[Span], foods: Collection[int]) -> list[Span]:
    """Confidences become conditional on the task's premise, that some span is one of the foods."""
    masks = ((span, [food in foods for food in span.foods.tolist()]) for span in found)
    spans = [Span(*span[:2], span.foods[mask], span.confidences[mask]) for span, mask in masks if any(mask)]
    premise = 1 - math.prod(1 - float(span.confidences.sum()) for span in spans)
    return [span._replace(confidences=span.confidences / max(premise, 1e-9)) for span in spans]


def confident(answers: Answers, threshold: float) -> Answers:
    return [[span for span in found if span.confidences[0] >= threshold] for found in answers]


def energy_errors(located: Sequence[LabelledMeal], answers: Answers, energy: Float64s) -> Float64s:
    """For each logged food whose words a span overlaps, how far off that span's food is per 100 g."""
    errors = []
    for meal, found in zip(located, answers, strict=True):
        for (start, end), food in zip(meal.extents, meal.foods, strict=True):
            overlaps = [min(end, span.end) - max(start, span.start) for span in found]
            if overlaps and max(overlaps) > 0:
                errors.append(abs(energy[found[int(np.argmax(overlaps))].foods[0]] - energy[food]))
    return np.array(errors, np.float64)[~np.isnan(errors)]
