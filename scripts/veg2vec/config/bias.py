"""Settings of the bias stage."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from veg2vec.config.base import OneOrMany, Section, UserPath
from veg2vec.config.discovery import Year

_BUILTIN = Path(__file__).parents[1] / "bias" / "data"


class BiasConfig(Section):
    """The audit of associations in the word vectors."""

    enabled: bool = False
    """Adds the audit to the default run and the report, as setting lists or pairs does."""
    lists: Annotated[list[UserPath], OneOrMany] = Field(default_factory=list)
    """Your own tests: tables of test, role and words, or JSON files with targ1, targ2, attr1 and attr2."""
    builtin: bool = True
    """Whether the ten standard tests and the food tests run too."""
    pairs: UserPath | None = None
    """A table of axis, first and second: the word pairs to debias along, in place of gender and region."""
    years: Annotated[list[Year], OneOrMany] | None = None
    """The year slices to compare; by default discovery.cutoffs."""
    counterfactual: bool = True
    """Whether the selected model is trained again on text with the pairs swapped."""
    min_words: int = Field(default=5, ge=2)
    """A test is not measurable if one of its four lists has fewer words than this in the model."""
    min_count: int = Field(default=5, ge=1)
    """A word that occurs less often than this counts as missing."""
    permutations: int = Field(default=20_000, ge=100, le=1_000_000)
    """A p-value is exact up to this many splits of the targets, and sampled from this many beyond."""

    @model_validator(mode="after")
    def _check_some_tests(self) -> Self:
        if not self.builtin and not self.lists:
            raise ValueError("with builtin off, lists must name a file")
        return self

    @property
    def list_paths(self) -> list[Path]:
        builtin = [_BUILTIN / "food.csv", _BUILTIN / "standard.csv"] if self.builtin else []
        return [*builtin, *map(Path, self.lists)]

    @property
    def pairs_path(self) -> Path:
        return Path(self.pairs) if self.pairs else _BUILTIN / "pairs.csv"
