"""Settings of the evaluation stage."""

from veg2vec.config.base import Section


class EvaluationConfig(Section):
    """How models are scored."""
