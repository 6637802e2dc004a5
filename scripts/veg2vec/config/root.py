"""The whole config: its sections, how files overlay each other, and one-line errors."""

from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import ValidationError

from veg2vec.config.analyses import AnalysesConfig
from veg2vec.config.base import Section
from veg2vec.config.bias import BiasConfig
from veg2vec.config.discovery import DiscoveryConfig
from veg2vec.config.embeddings import EmbeddingsConfig
from veg2vec.config.evaluation import EvaluationConfig
from veg2vec.config.items import ItemsConfig
from veg2vec.config.lexicon import LexiconConfig
from veg2vec.config.meals import MealsConfig
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.config.recipes import RecipesConfig
from veg2vec.config.relevance import RelevanceConfig
from veg2vec.config.report import ReportConfig
from veg2vec.config.search import SearchConfig
from veg2vec.config.sources import SourcesConfig
from veg2vec.errors import InputError

_YAML_ADVICE = "Indent with spaces, and put 'single quotes' around a value with any of * [ \" \\ :"


class Config(Section):
    sources: SourcesConfig = SourcesConfig()
    lexicon: LexiconConfig = LexiconConfig()
    relevance: RelevanceConfig = RelevanceConfig()
    phrases: PhrasesConfig = PhrasesConfig()
    embeddings: EmbeddingsConfig = EmbeddingsConfig()
    evaluation: EvaluationConfig = EvaluationConfig()
    analyses: AnalysesConfig = AnalysesConfig()
    discovery: DiscoveryConfig = DiscoveryConfig()
    report: ReportConfig = ReportConfig()
    search: SearchConfig = SearchConfig()
    items: ItemsConfig = ItemsConfig()
    bias: BiasConfig = BiasConfig()
    meals: MealsConfig = MealsConfig()
    recipes: RecipesConfig = RecipesConfig()


def load_config(*files: Path, overrides: Mapping[str, Any] | None = None) -> Config:
    """Overlay the defaults with each file that exists, then with `overrides`."""
    layers: list[Mapping[str, Any]] = [*(read_settings(path) for path in files if path.exists()), overrides or {}]
    try:
        return Config.model_validate(reduce(_overlay, layers))
    except ValidationError as error:
        raise InputError(_one_line(error)) from None


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, whose first settings YAML would silently drop."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = []
        for key, _ in node.value:
            if key.value in seen:
                raise InputError(f"line {key.start_mark.line + 1}: {key.value!r} is set twice; merge the two")
            seen.append(key.value)
        return super().construct_mapping(node, deep)


# Dates stay text, so that an impossible one is refused under its setting's name.
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: str(node.value))


def read_settings(path: Path) -> Mapping[str, Any]:
    """One file's settings, not yet validated."""
    try:
        settings = yaml.load(path.read_bytes(), _Loader) or {}
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
    except yaml.MarkedYAMLError as error:
        line = f", at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path} is not valid YAML{line}: {error.problem}. {_YAML_ADVICE}") from None
    except yaml.YAMLError:
        raise InputError(f"{path} is not UTF-8 text; save it again with the UTF-8 encoding") from None
    if not isinstance(settings, dict):
        raise InputError(f"{path} must hold 'key: value' settings, not a {type(settings).__name__}")
    return settings


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any], defaults: object = Config()) -> dict[str, Any]:
    """Mappings merge, and a heading with nothing under it changes nothing. Any other value, a list too, replaces."""
    merged = dict(base)
    for key, value in changes.items():
        default = getattr(defaults, str(key), None)
        if value is None and isinstance(default, Section):
            continue
        if isinstance(merged.get(key), Mapping) and isinstance(value, Mapping):
            value = _overlay(merged[key], value, default)
        merged[key] = value
    return merged


def _one_line(error: ValidationError) -> str:
    problem = error.errors()[0]
    location, message = problem["loc"], problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "unknown_key":
        key = problem["ctx"]["key"]
        location = (*location, key)
        stage = str(location[0]) if len(location) > 1 else ""
        homes = [home for home, name in _settings(Config) if name == key and (home.startswith(stage) or not home)]
        if len(homes) == 1:
            message = f"unknown key here; it belongs {f'under {homes[0]}' if homes[0] else 'at the top level'}"
    elif problem["type"] == "model_type":
        message = f"is a heading, and needs 'key: value' settings under it (got {problem['input']!r})"
    elif not isinstance(problem["input"], dict):
        message += f" (got {problem['input']!r})"
    return f"config {'.'.join(map(str, location))}: {message}"


def _settings(annotation: Any, heading: str = "") -> Iterator[tuple[str, str]]:
    """The heading and the name of every setting within a type."""
    for argument in get_args(annotation):
        yield from _settings(argument, heading)
    if isinstance(annotation, type) and issubclass(annotation, Section):
        for name, field in annotation.model_fields.items():
            yield heading, name
            yield from _settings(field.annotation, f"{heading}.{name}".lstrip("."))
