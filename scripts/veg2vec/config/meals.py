"""Settings of the meals stage."""

from veg2vec.config.base import Section


class MealsConfig(Section):
    """Meals."""
