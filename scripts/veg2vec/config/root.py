"""The whole config: its sections, how files overlay each other, and one-line errors."""

from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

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
    layers: list[Mapping[str, Any]] = [*(_read(path) for path in files if path.exists()), overrides or {}]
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


def _read(path: Path) -> Mapping[str, Any]:
    try:
        settings = yaml.load(path.read_bytes(), _Loader) or {}
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(settings, dict):
        raise InputError(f"{path} must hold 'key: value' settings, not a {type(settings).__name__}")
    return settings


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings merge; any other value, a list too, replaces the one below it."""
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(merged.get(key), Mapping) and isinstance(value, Mapping):
            value = _overlay(merged[key], value)
        merged[key] = value
    return merged


def _one_line(error: ValidationError) -> str:
    problem = error.errors()[0]
    location, message = problem["loc"], problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "unknown_key":
        location = (*location, problem["ctx"]["key"])
    elif not isinstance(problem["input"], dict):
        message += f" (got {problem['input']!r})"
    return f"config {'.'.join(map(str, location))}: {message}"
