"""Settings of the lexicon."""

from typing import Annotated

from veg2vec.config.base import OneOrMany, Section, UserPath

Tables = Annotated[list[UserPath], OneOrMany]


class LexiconConfig(Section):
    """The foods, compounds and effects that the workflow looks for."""

    builtin: bool = True
    """Start from the built-in tables. Turn this off to serve another field with your own."""
    foods: Tables = []
    """Your tables of foods. A row replaces the built-in row of the same name."""
    compounds: Tables = []
    """Your tables of compounds."""
    effects: Tables = []
    """Your tables of health effects and conditions."""
    ambiguous: Tables = []
    """Your tables of names that count only with support from their context."""
    exceptions: Tables = []
    """Your tables of phrases inside which no name counts."""
