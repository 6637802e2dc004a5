"""Model weights on disk, as safetensors."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_model, save_model


def save_weights(model: torch.nn.Module, path: Path, settings: Mapping[str, Any]) -> None:
    """Write the weights with the JSON settings (sizes, vocabulary) that rebuild their model."""
    save_model(model, str(path), metadata={"settings": json.dumps(settings)})


def read_settings(path: Path) -> dict[str, Any]:
    """The settings that were saved with the weights."""
    with safe_open(path, framework="pt") as file:
        settings: dict[str, Any] = json.loads(file.metadata()["settings"])
    return settings


def load_weights(model: torch.nn.Module, path: Path) -> None:
    """Fill a model of the saved shape, on whatever device it is, and set it to evaluation mode."""
    load_model(model, path)
    model.eval()
