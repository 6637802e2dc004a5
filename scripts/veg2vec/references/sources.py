"""Where each configured reference lies, for the workflow to declare as inputs."""

from collections.abc import Mapping
from pathlib import Path

from veg2vec.config.analyses import ReferencesConfig
from veg2vec.errors import InputError

DOWNLOAD = "results/downloads/{sha256}"
_MAY_BE_FOLDERS = ("foodb", "usda")


def source_paths(config: ReferencesConfig) -> dict[str, str]:
    """A download is named after its checksum, so another checksum is another file."""
    paths = {}
    for name, source in config:
        if source is None:
            continue
        if source.path and Path(source.path).is_dir() and name not in _MAY_BE_FOLDERS:
            raise InputError(f"config analyses.references.{name}: {source.path} is a folder; give the table's file")
        paths[name] = source.path or DOWNLOAD.format(sha256=source.sha256)
    return paths


def source_files(paths: Mapping[str, str]) -> list[str]:
    """A folder stands for its files, since editing one of them leaves the folder's own date unchanged."""
    files = []
    for path in map(Path, paths.values()):
        files += sorted(file for file in path.glob("[!.]*") if file.is_file()) if path.is_dir() else [path]
    return [str(file) for file in files]


def source_urls(config: ReferencesConfig) -> dict[str, str]:
    return {source.sha256: source.url for _, source in config if source and source.url}
