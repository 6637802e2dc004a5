"""Settings of the relevance stage."""

from veg2vec.config.base import Section


class RelevanceConfig(Section):
    """Which abstracts are kept."""
