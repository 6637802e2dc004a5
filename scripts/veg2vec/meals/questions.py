"""A follow-up question, where a span's likely foods differ enough to matter."""

import numpy as np
import pandas as pd

from veg2vec.meals.spans import Span

# Two foods differ when the gap per 100 g passes this, and one has half as much again as the other.
_GAPS = {
    "energy_kcal": (25.0, "kcal"),
    "fat_g": (3.0, "g fat"),
    "sugars_g": (5.0, "g sugars"),
    "sodium_mg": (200.0, "mg sodium"),
}
_RATIO = 1.5
_RIVALS = 4
_RIVAL_SHARE = 0.3


class Questioner:
    def __init__(self, foods: pd.DataFrame) -> None:
        self._descriptions = foods["description"].tolist()
        self._values = foods[list(_GAPS)].to_numpy().tolist()

    def ask(self, text: str, span: Span) -> str | None:
        likely = np.count_nonzero(span.confidences[: 1 + _RIVALS] >= _RIVAL_SHARE * span.confidences[0])
        best, *rivals = span.foods[:likely].tolist()
        for rival in rivals:
            for one, other, (gap, unit) in zip(self._values[best], self._values[rival], _GAPS.values(), strict=True):
                if abs(one - other) >= gap and max(one, other) >= _RATIO * min(one, other):
                    return (
                        f'Which was "{text}": {self._descriptions[best]} ({one:.0f} {unit} per 100 g), '
                        f"or {self._descriptions[rival]} ({other:.0f})?"
                    )
        return None
