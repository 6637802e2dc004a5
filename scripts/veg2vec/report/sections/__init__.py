"""One module per section of the report, each with `build(results) -> Section`."""
