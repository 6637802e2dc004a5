"""Settings of the sources stage."""

from veg2vec.config.base import Section


class SourcesConfig(Section):
    """Where abstracts come from."""
