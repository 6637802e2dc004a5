"""What all sections of the config share."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, WithJsonSchema, model_validator
from pydantic_core import PydanticCustomError


class Section(BaseModel):
    """A group of settings. The docstring under a field is its comment in `config.yaml`."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                nearest = get_close_matches(str(key).lower(), cls.model_fields, n=1, cutoff=0)[0]
                raise PydanticCustomError(
                    "unknown_key",
                    "unknown key; the nearest valid one is '{nearest}'",
                    {"key": key, "nearest": nearest},
                )
        # A heading whose settings are all commented out arrives as None.
        return {} if values is None else values


def _expand_home(path: str) -> str:
    if not path.strip():
        raise ValueError("is empty; give a path, or null for none")
    return str(Path(os.path.expanduser(path)))  # noqa: PTH111  Path's own method fails on a name like "~$foods.xlsx".


def _as_list(value: object) -> object:
    # A list whose items are all commented out arrives as None.
    return [] if value is None else value if isinstance(value, list | tuple) else [value]


PATH = WithJsonSchema({"type": "string", "format": "path"})

UserPath = Annotated[str, AfterValidator(_expand_home), PATH]
"""A path as the user typed it, absolute or relative to the working directory."""

OneOrMany = BeforeValidator(_as_list)
"""Lets a list setting be given as a single value: `Annotated[list[int], OneOrMany]`."""
