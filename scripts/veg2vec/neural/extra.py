"""Whether the `neural` extra is there. Unlike its siblings, this module imports without it."""

from importlib.util import find_spec

INSTALL_HINT = "install the neural extra: pip install '.[neural]' in a clone of veg2vec"


def is_available() -> bool:
    """Whether the `neural` extra is installed, without the cost of importing it."""
    return all(find_spec(name) is not None for name in ("torch", "safetensors"))
