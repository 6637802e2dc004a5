"""Settings of the embeddings stage: the grid, and one point of it."""

from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from veg2vec.config.base import OneOrMany, Section

_OTHER_NAMES = {"size": "vector_size", "iter": "epochs", "sg": "model", "workers": "threads"}
_PREDICTIVE = ("skipgram", "cbow", "fasttext")
_ONLY_FOR = {
    **dict.fromkeys(["negative", "ns_exponent", "sample", "min_alpha", "hs"], _PREDICTIVE),
    **dict.fromkeys(["min_n", "max_n", "bucket"], ("fasttext",)),
    "x_max": ("glove",),
}


class ModelSpec(Section):
    """One model. Hyperparameters carry gensim's names."""

    model: Literal["skipgram", "cbow", "fasttext", "glove"] = "skipgram"
    engine: Literal["native", "gensim"] = "native"
    corpus: Literal["kept", "all"] = "kept"
    vector_size: int = Field(200, ge=1, le=2000)
    window: int = Field(8, ge=1, le=200)
    negative: int = Field(15, ge=0, le=200)
    ns_exponent: float = Field(0.75, ge=-1, le=1)
    hs: bool = False
    sample: float = Field(1e-4, ge=0, lt=1)
    min_count: int = Field(5, ge=1)
    epochs: int = Field(15, ge=1, le=10_000)
    alpha: float = Field(0.025, gt=0)
    min_alpha: float = Field(1e-4, ge=0)
    min_n: int = Field(3, ge=1, le=20)
    max_n: int = Field(6, ge=1, le=20)
    bucket: int = Field(500_000, ge=1, le=20_000_000)
    x_max: float = Field(10, gt=0)
    context: Literal["abstract", "sentence"] = "abstract"
    refine: bool = False
    seed: int = Field(1, ge=0, lt=2**32)
    threads: int = Field(1, ge=1, le=1024)

    @model_validator(mode="before")
    @classmethod
    def _name_renamed_keys(cls, values: Any) -> Any:
        for key in _OTHER_NAMES.keys() & values if isinstance(values, dict) else ():
            raise ValueError(f"'{key}' is called '{_OTHER_NAMES[key]}' here")
        return values

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        if self.model == "glove":
            if self.engine == "gensim":
                raise ValueError("gensim has no GloVe trainer; give glove its own entry, with engine: native")
            return self
        if self.hs and self.engine != "gensim":
            raise ValueError("hs (hierarchical softmax) needs engine: gensim")
        if not self.hs and not self.negative:
            raise ValueError("negative: 0 trains nothing, unless hs is true")
        if self.min_alpha > self.alpha:
            raise ValueError(f"min_alpha ({self.min_alpha}) is above alpha ({self.alpha})")
        if self.model == "fasttext" and self.min_n > self.max_n:
            raise ValueError(f"min_n ({self.min_n}) is above max_n ({self.max_n})")
        return self

    @property
    def model_id(self) -> str:
        """Such as `skipgram-all-200d-window5`. Defaults are left out, so a new setting renames nothing."""
        changed = self.without_unused().model_dump(exclude_defaults=True, exclude={"model", "corpus", "vector_size"})
        parts = (_id_part(name, value) for name, value in changed.items())
        return "-".join([self.model, self.corpus, f"{self.vector_size}d", *parts])

    def minutes(self, text_mb: float) -> int:
        """A generous limit on the training time, for a cluster's scheduler."""
        effort = (1 if self.engine == "native" else 15) * max(1, self.window / 8) * max(1, self.vector_size / 200)
        return round(10 + 0.05 * text_mb * self.epochs * effort)

    def without_unused(self) -> Self:
        """The same model, with the settings that it ignores at their defaults."""
        unused = {name for name, models in _ONLY_FOR.items() if self.model not in models}
        return self.model_validate(self.model_dump(exclude=unused))


def _id_part(name: str, value: str | float) -> str:
    if isinstance(value, str):
        return value
    return name if value is True else f"{name}{value}".removesuffix(".0")


def _expand(entry: dict[str, Any]) -> list[ModelSpec]:
    choices = [value if isinstance(value, list) else [value] for value in entry.values()]
    points = (dict(zip(entry, values, strict=True)) for values in product(*choices))
    return [ModelSpec.model_validate(point).without_unused() for point in points]


def _check_entry(entry: dict[str, Any]) -> dict[str, Any]:
    for name, value in entry.items():
        if value == []:
            raise ValueError(f"the list for '{name}' is empty")
    _expand(entry)
    return entry


GridEntry = Annotated[dict[str, Any], AfterValidator(_check_entry)]


class EmbeddingsConfig(Section):
    """Which models are trained."""

    grid: Annotated[list[GridEntry], OneOrMany] = Field(
        [
            {"model": "skipgram", "corpus": "all", "context": "sentence", "refine": True},
            {"model": "skipgram", "corpus": "all"},
        ],
        min_length=1,
    )
    """Each entry is a product over its lists; docs/models.md has every setting."""

    @property
    def models(self) -> dict[str, ModelSpec]:
        return {spec.model_id: spec for entry in self.grid for spec in _expand(entry)}
