"""Settings of the report and the explorer."""

from pydantic import Field

from veg2vec.config.base import Section


class ReportConfig(Section):
    """The report and the explorer."""

    title: str = "Plant foods and health in the literature"
    """The heading of both pages."""
    explorer_words: int = Field(25_000, ge=100, le=200_000)
    """How many words the explorer carries: the lexicon's names, then the commonest."""
