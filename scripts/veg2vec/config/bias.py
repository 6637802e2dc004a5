"""Settings of the bias stage."""

from veg2vec.config.base import Section


class BiasConfig(Section):
    """The bias audit."""
