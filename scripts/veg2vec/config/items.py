"""Settings of the items stage."""

from veg2vec.config.base import Section


class ItemsConfig(Section):
    """Item embeddings."""
