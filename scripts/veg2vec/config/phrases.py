"""Settings of phrase detection. They carry gensim's names."""

from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from veg2vec.config.base import OneOrMany, Section


class PhrasesConfig(Section):
    """Which runs of words become one token, beyond the lexicon's names."""

    passes: int = Field(2, ge=0, le=5)
    """Each pass joins two tokens, so two passes reach four words."""
    min_count: PositiveInt = 10
    """Rarer pairs are never joined."""
    scoring: Literal["default", "npmi"] = "npmi"
    """gensim's scores: npmi, from -1 to 1, or default, which grows with the vocabulary."""
    threshold: float = 0.5
    """The score that a pair must exceed. About 15 suits the default scoring."""
    connector_words: Annotated[list[str], OneOrMany] = Field(
        ["of", "the", "and", "in", "a", "an", "to", "for", "with", "on", "by", "or"]
    )
    """Words that may stand inside a phrase, but not at either end."""
    function_words: bool = False
    """Let words such as "that" and "been" start or end a phrase, as gensim does."""

    @model_validator(mode="after")
    def _threshold_suits_scoring(self) -> Self:
        if self.scoring == "npmi" and not -1 <= self.threshold <= 1:
            raise ValueError(f"npmi scores lie from -1 to 1, so threshold {self.threshold} needs scoring: default")
        return self
