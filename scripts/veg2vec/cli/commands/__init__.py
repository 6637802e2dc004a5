"""One module per command. Each imports its stage only when it runs, which keeps `--help` instant."""
