"""Which tables make up the lexicon."""

from pathlib import Path

from veg2vec.config.lexicon import LexiconConfig

BUILTIN = Path(__file__).with_name("data")
TABLES = ("foods", "compounds", "effects", "ambiguous", "exceptions")


def table_paths(config: LexiconConfig) -> dict[str, list[Path]]:
    """The files of each table, the user's last so that their rows win."""
    return {
        table: [*([BUILTIN / f"{table}.csv"] if config.builtin else []), *map(Path, getattr(config, table))]
        for table in TABLES
    }
