"""Writes `config.yaml` from the models, so that settings, defaults and comments are defined once."""

import sys
from collections.abc import Iterator

import yaml

from veg2vec.config.base import Section
from veg2vec.config.root import Config

HEADER = "# Every setting, at its default. Edit it here, or give only your changes in a file passed with --configfile."


def config_template() -> str:
    return "\n".join([HEADER, *_lines(Config(), indent="")]) + "\n"


def _lines(section: Section, indent: str) -> Iterator[str]:
    values = section.model_dump(mode="json")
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
            style = None if isinstance(values[name], list | dict) else False
            text = yaml.safe_dump(
                {name: values[name]}, default_flow_style=style, sort_keys=False, width=100, allow_unicode=True
            )
            yield from (indent + line for line in text.splitlines())


if __name__ == "__main__":
    sys.stdout.write(config_template())
