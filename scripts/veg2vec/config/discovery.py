"""Settings of the discovery stage."""

from typing import Annotated

from pydantic import AfterValidator, Field, PositiveInt

from veg2vec.config.base import OneOrMany, Section
from veg2vec.config.embeddings import ModelSpec

LESSONS = 3
"""How many earlier cutoffs a ranker learns from."""
_YEARS_BETWEEN_LESSONS = 2

Year = Annotated[int, Field(ge=1900, le=2200)]


class SliceVectors(Section):
    """The skip-gram model of every time slice. It is fixed, so that no later abstract helps to choose it."""

    vector_size: int = Field(100, ge=2, le=1000)
    """Dimensions of a word vector."""
    window: int = Field(8, ge=1, le=200)
    """Words of context on each side."""
    negative: int = Field(15, ge=1, le=200)
    """Negative samples for each pair."""
    sample: float = Field(1e-4, ge=0, lt=1)
    """Words commoner than this share are thinned out."""
    min_count: int = Field(3, ge=1, le=50)
    """Rarer words get no vector."""
    epochs: int = Field(20, ge=1, le=1000)
    """Passes over the slice."""
    seeds: int = Field(3, ge=1, le=20)
    """Models for each slice. Their scores are averaged, and their spread gives a rank's stability."""

    def spec(self, seed: int) -> ModelSpec:
        return ModelSpec(**self.model_dump(exclude={"seeds"}), seed=seed)


class DiscoveryConfig(Section):
    """Hypotheses and their backtest."""

    cutoffs: Annotated[list[Year], OneOrMany, AfterValidator(lambda years: sorted(set(years)))] = Field(
        [2015, 2017, 2019], min_length=1
    )
    """Years at which the ranking is tested. The earlier ones that rankers learn from follow from these."""
    horizon: int = Field(5, ge=1, le=50)
    """A prediction comes true if the pair shares an abstract within this many years."""
    min_abstracts: PositiveInt = 3
    """A food or compound needs this many kept abstracts to be a candidate."""
    min_target_abstracts: PositiveInt = 10
    """An effect, or a compound that foods are ranked for, needs this many."""
    top: PositiveInt = 50
    """Hypotheses listed for each effect, in each of the two views."""
    pubmed_top: int = Field(5, ge=0)
    """With PubMed retrieval on, this many hypotheses for each effect and view are looked up in all of PubMed."""
    vectors: SliceVectors = SliceVectors()

    def lesson_years(self, cutoff: int) -> list[int]:
        """Earlier cutoffs whose horizons have closed by this one."""
        latest = cutoff - self.horizon
        return sorted(latest - _YEARS_BETWEEN_LESSONS * step for step in range(LESSONS))

    @property
    def slice_years(self) -> list[int]:
        return sorted({year for cutoff in self.cutoffs for year in (cutoff, *self.lesson_years(cutoff))})
