"""Settings of the report stage."""

from veg2vec.config.base import Section


class ReportConfig(Section):
    """The report and the explorer."""
