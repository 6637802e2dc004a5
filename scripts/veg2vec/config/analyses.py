"""Settings of the analyses stage."""

from veg2vec.config.base import Section


class AnalysesConfig(Section):
    """Questions asked of the selected model."""
