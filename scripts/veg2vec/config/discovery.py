"""Settings of the discovery stage."""

from veg2vec.config.base import Section


class DiscoveryConfig(Section):
    """Hypotheses and their backtest."""
