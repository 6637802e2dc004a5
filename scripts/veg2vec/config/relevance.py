"""Settings of the relevance stage."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from veg2vec.config.base import OneOrMany, Section, UserPath

BUILTIN_CUES = Path(__file__).parents[1] / "relevance" / "cues.csv"


class RelevanceConfig(Section):
    """Which abstracts are kept."""

    labels: Annotated[list[UserPath], OneOrMany] = Field(default_factory=list)
    """Tables of pmid (or id) and label, as `veg2vec label` writes them. Weak labels stand in for none."""
    cues: UserPath | None = None
    """A table of words and MeSH headings that replaces the built-in one behind the weak labels."""
    classifier: bool = True
    """Set to false if the whole corpus is on topic: every abstract then counts as relevant."""
    threshold: float = Field(default=0.5, gt=0, lt=1)
    """The score from which an abstract is relevant."""
    keep_retracted: bool = False
    """Whether retracted papers may be kept."""

    @property
    def cues_path(self) -> Path:
        return Path(self.cues) if self.cues else BUILTIN_CUES
