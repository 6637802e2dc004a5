"""The foods nearest to a food or to a health effect, and local substitutes for a food."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from veg2vec.analyses.literature import Literature
from veg2vec.analyses.tables import stacked
from veg2vec.analyses.vocabulary import NAMINGS, Vocabulary, shortlist
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.errors import InputError
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.references.facts import References
from veg2vec.tables.reader import read_table

logger = logging.getLogger(__name__)


def find_neighbours(results: Path, config: AnalysesConfig) -> dict[str, pd.DataFrame]:
    asked = {
        "foods": config.foods,
        "substitutes_for": config.substitutes_for,
        "local_foods": _local_foods(config),
        "effects": config.effects,
        "molecules": config.molecules,
        "molecules_near": [config.molecules_near],
    }
    vocabulary = Vocabulary(
        SelectedModel(results), config.rare_below, (name for names in asked.values() for name in names)
    )
    literature = Literature.load(results, vocabulary)
    terms = {
        setting: list(dict.fromkeys(filter(None, map(vocabulary.term, names)))) for setting, names in asked.items()
    }
    foods = vocabulary.of_kind("food")
    closest = [
        shortlist(ranking, "similarity", config.top)
        for food in terms["foods"]
        for ranking in _rank_by_each_naming(vocabulary, literature, food, foods)
    ]
    substitutes = [
        shortlist(ranking, "similarity", len(ranking))
        for food in terms["substitutes_for"]
        for ranking in _rank_by_each_naming(vocabulary, literature, food, terms["local_foods"])
    ]
    effects = sorted({*vocabulary.of_kind("effect"), *terms["effects"]})
    references = References.load(results / "references")
    return {
        "terms": _describe_terms(vocabulary, asked),
        "closest_foods": stacked("closest_foods", closest),
        "substitutes": stacked("substitutes", substitutes),
        "effect_foods": _effect_foods(vocabulary, literature, references, effects, config.top),
    }


def _local_foods(config: AnalysesConfig) -> list[str]:
    if config.local_foods_table is None:
        return config.local_foods
    table = read_table(config.local_foods_table, {"food": ["name", "common name", "scientific name", "species"]})
    if not (foods := [food for food in table["food"] if food]):
        raise InputError(f"{config.local_foods_table} lists no foods")
    return foods


def _describe_terms(vocabulary: Vocabulary, asked: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """What became of every name in the config, so that none goes missing in silence."""
    rows = [(setting, name, vocabulary.term(name)) for setting, names in asked.items() for name in names]
    terms = pd.DataFrame(rows, columns=["setting", "asked", "term"], dtype="str").drop_duplicates()
    terms = terms.join(vocabulary.main_names[["word", "count", "rare"]], on="term")
    unknown = terms["term"].isna()
    terms["note"] = terms.loc[unknown, "asked"].map(vocabulary.model.explain_unknown)
    for setting, names in terms[unknown].groupby("setting")["asked"]:
        logger.warning("analyses.%s: the model has no word for %s", setting, ", ".join(names))
    return stacked("terms", [terms.fillna({"count": 0, "rare": True, "note": ""})])


def _rank_by_each_naming(
    vocabulary: Vocabulary, literature: Literature, query: str, candidates: Sequence[str]
) -> list[pd.DataFrame]:
    """Latin names lie near Latin names whatever they mean, so the two kinds of name are never mixed."""
    rankings = []
    for naming in NAMINGS:
        names = vocabulary.named(naming)
        if (own := _query_name(vocabulary, names, query, naming)).empty:
            continue
        others = names[names.index.isin(candidates) & (names["word"] != own["word"].iloc[0])]
        rankings.append(
            others.reset_index(names="food").assign(
                query=query,
                query_word=own["word"].iloc[0],
                naming=naming,
                similarity=vocabulary.unit_vectors(others) @ vocabulary.unit_vectors(own)[0],
                co_mentions=literature.co_mentions([query], list(others.index))[0],
                query_rare=own["rare"].iloc[0],
            )
        )
    return rankings


def _query_name(vocabulary: Vocabulary, names: pd.DataFrame, query: str, naming: str) -> pd.DataFrame:
    """The query's row, if it has one. Broccoli borrows the scientific name that it shares with cabbage."""
    if query in names.index:
        return names.loc[[query]]
    concept = vocabulary.model.lexicon.concepts.set_index("concept").loc[query]
    if concept["kind"] != "food":
        return vocabulary.main_names.loc[[query]]
    shared = vocabulary.names[vocabulary.names["word"] == concept["species_token"]]
    return shared if naming == "scientific" else shared.iloc[:0]


def _effect_foods(
    vocabulary: Vocabulary, literature: Literature, references: References, effects: list[str], top: int
) -> pd.DataFrame:
    """A food's similarity is its highest to any spelling of the effect."""
    foods = vocabulary.main_names.loc[vocabulary.of_kind("food")]
    spellings = vocabulary.trusted_names(effects).reset_index(drop=True)
    similarities = vocabulary.unit_vectors(spellings) @ vocabulary.unit_vectors(foods).T
    co_mentions = literature.co_mentions(effects, list(foods.index))
    base = foods.reset_index(names="food")[["food", "word", "count", "rare"]]
    rankings = []
    for effect, counts in zip(effects, co_mentions, strict=True):
        own = spellings[spellings["term"] == effect]
        ranking = base.assign(
            effect=effect,
            spelling=own["word"].to_numpy()[similarities[own.index].argmax(axis=0)],
            similarity=similarities[own.index].max(axis=0),
            co_mentions=counts,
            query_rare=bool(own["rare"].all()),
        )
        rankings.append(shortlist(ranking, "similarity", top).assign(linked_molecules=""))
    table = stacked("effect_foods", rankings)
    links = references.known_contents.merge(references.effects).merge(table[["effect", "food"]])
    linked = links.groupby(["effect", "food"])["molecule"].agg(lambda names: ", ".join(sorted(set(names))))
    pairs = pd.MultiIndex.from_frame(table[["effect", "food"]])
    return table.assign(linked_molecules=linked.reindex(pairs, fill_value="").astype("str").array)
