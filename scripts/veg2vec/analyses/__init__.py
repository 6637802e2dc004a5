"""Questions asked of the selected model: maps, neighbours, molecules and probes."""
