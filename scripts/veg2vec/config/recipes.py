"""Settings of the recipes stage."""

from veg2vec.config.base import Section


class RecipesConfig(Section):
    """Recipes."""
