"""Settings of the embeddings stage."""

from veg2vec.config.base import Section


class EmbeddingsConfig(Section):
    """Which models are trained."""
