"""Settings of the search stage."""

from veg2vec.config.base import Section


class SearchConfig(Section):
    """Evidence search."""
