"""Writes `config.yaml` from the models, so that settings, defaults, allowed values and comments are defined once."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from veg2vec.config.base import Section
from veg2vec.config.embeddings import EmbeddingsConfig, ModelSpec
from veg2vec.config.root import Config

HEADER = """\
# Every setting, at its default, with the values that it takes beside it.
# Edit it here, or give only your changes in a file passed with --configfile."""

_WIDTH = 120
_TYPES = {"boolean": "true or false", "object": "{key: value}", "string": "text"}
_BOUNDS = {"minimum": ">=", "exclusiveMinimum": ">", "maximum": "<=", "exclusiveMaximum": "<"}


def config_template() -> str:
    return "\n".join([HEADER, *_lines(Config(), indent="")]) + "\n"


def _lines(section: Section, indent: str) -> Iterator[str]:
    values, schemas = section.model_dump(mode="json"), section.model_json_schema()["properties"]
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if not indent:
            yield ""
        comment = field.description or (type(value).__doc__ if isinstance(value, Section) else None)
        if comment:
            yield f"{indent}# {' '.join(comment.split())}"
        if isinstance(value, Section):
            yield f"{indent}{name}:"
            yield from _lines(value, f"{indent}  ")
        else:
            first, *rest = _setting(name, values[name])
            yield f"{indent}{first}  # {_allowed(schemas[name])}"
            yield from (indent + line for line in rest)
    if isinstance(section, EmbeddingsConfig):
        yield f"{indent}# The settings of an entry, and their defaults:"
        yield from _lines(ModelSpec(), f"{indent}#   ")


def _setting(name: str, value: object) -> list[str]:
    """A list that is too long for one line gets a line for each item."""
    for style in (None, False) if isinstance(value, list) else (False,):
        text = yaml.safe_dump({name: value}, default_flow_style=style, sort_keys=False, width=_WIDTH)
        if text.startswith(f"{name}:\n") or text.count("\n") == 1:
            break
    return text.splitlines()


def _allowed(schema: Mapping[str, Any]) -> str:
    if "anyOf" in schema:
        return ", or ".join(map(_allowed, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(schema["enum"])
    if "$ref" in schema:  # The one setting that is itself a mapping is a reference table's source.
        return "path, or {url: ..., sha256: ...}"
    if schema["type"] == "array":
        return f"list of {_allowed(schema['items'])}"
    bounds = " and ".join(f"{sign} {schema[bound]}" for bound, sign in _BOUNDS.items() if bound in schema)
    return f"{schema.get('format') or _TYPES.get(schema['type'], schema['type'])} {bounds}".strip()


if __name__ == "__main__":
    sys.stdout.write(config_template())
