"""The files that a collection is read from. The rules import this, so it stays light."""

from pathlib import Path

from veg2vec.errors import InputError
from veg2vec.neural.extra import INSTALL_HINT, is_available

LAYERS = ("layer1.json", "layer2.json")


def source_files(data: str | None) -> list[str]:
    """A flat folder of images is among them, so that adding a missing photo reruns the stage."""
    if data is None:
        raise InputError("the recipes target needs recipes.data: a folder in Recipe1M's layout, or a CSV")
    if not is_available():
        raise InputError(f"for recipes.data, {INSTALL_HINT}")
    source = Path(data)
    if not source.exists():
        raise InputError(f"recipes.data: there is no '{data}'")
    if source.name in LAYERS:
        raise InputError(f"recipes.data must name the folder that holds {source.name}: '{source.parent}'")
    texts = [source / layer for layer in LAYERS] if source.is_dir() else [source]
    for text in texts:
        if not text.is_file():
            raise InputError(f"recipes.data: '{data}' has no {text.name}; for a table, name the file itself")
    images = texts[0].parent / "images"
    return [str(path) for path in (*texts, images) if path.exists()]
