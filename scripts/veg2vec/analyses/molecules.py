"""The foods that go with each molecule, and how well those lists agree with published contents."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from veg2vec.analyses.literature import Literature
from veg2vec.analyses.molecule_ranking import score_foods
from veg2vec.analyses.tables import stacked
from veg2vec.analyses.vocabulary import OTHER, Vocabulary, shortlist
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.references.facts import MODEL_COMPILED, References

FEWEST_FOODS = 5
"""A molecule is scored only if a table finds it in this many foods."""

Rankings = Mapping[str, pd.DataFrame]
"""For each method, a score for every molecule (row) and food (column)."""


def rank_molecules(results: Path, config: AnalysesConfig) -> dict[str, pd.DataFrame]:
    published = References.load(results / "references").contents
    vocabulary = Vocabulary(
        SelectedModel(results),
        config.rare_below,
        [*published["molecule"], *config.molecules, config.molecules_near],
    )
    foods = vocabulary.of_kind("food")
    contents = published[published["food"].isin(foods)]
    terms = contents["molecule"].map(vocabulary.term)
    contents = contents.assign(molecule=terms.where(terms.isin(vocabulary.of_kind("compound", OTHER))))
    requested = list(filter(None, map(vocabulary.term, config.molecules)))
    molecules = sorted({*vocabulary.of_kind("compound"), *contents["molecule"].dropna(), *requested})

    rankings = _rankings(vocabulary, Literature.load(results, vocabulary), molecules, config.seed)
    is_known = _marks(contents[contents["source"] != MODEL_COMPILED], rankings["veg2vec"])
    is_compiled = _marks(contents[contents["source"] == MODEL_COMPILED], rankings["veg2vec"])
    summary = _summarise(rankings, is_known, is_compiled, config.top).join(vocabulary.main_names[["count", "rare"]])
    summary["similarity"] = _similarity_to(vocabulary, molecules, vocabulary.term(config.molecules_near))
    chosen = _choose(summary, contents, requested, config.molecule_count)

    names = vocabulary.main_names.loc[foods, ["word", "count", "rare"]].reset_index(names="food")
    columns = {
        "score": rankings["veg2vec"],
        "similarity": rankings["cosine"],
        "co_mentions": rankings["co-mentions"],
        "known": is_known,
        "model_compiled": is_compiled,
    }
    lists = (
        names.assign(
            molecule=molecule,
            query_rare=rare,
            **{name: matrix.loc[molecule].to_numpy() for name, matrix in columns.items()},
        )
        for molecule, rare in zip(molecules, summary["rare"], strict=True)
    )
    return {
        "molecule_foods": stacked("molecule_foods", (shortlist(rows, "score", config.top) for rows in lists)),
        "molecules": stacked("molecules", chosen),
        "molecule_scores": stacked("molecule_scores", [pd.DataFrame(score_rankings(rankings, contents))]),
    }


def _rankings(vocabulary: Vocabulary, literature: Literature, molecules: list[str], seed: int) -> Rankings:
    foods = vocabulary.of_kind("food")
    molecule_vectors, food_vectors = (
        vocabulary.unit_vectors(vocabulary.main_names.loc[terms]) for terms in (molecules, foods)
    )
    baselines = {
        "cosine": molecule_vectors @ food_vectors.T,
        "popularity": np.tile(literature.abstracts(foods), (len(molecules), 1)),
        "co-mentions": literature.co_mentions(molecules, foods),
        "chance": np.zeros((len(molecules), len(foods))),
    }
    return {
        "veg2vec": score_foods(vocabulary, literature, molecules, seed).loc[molecules],
        **{method: pd.DataFrame(scores, index=molecules, columns=foods) for method, scores in baselines.items()},
    }


def _marks(contents: pd.DataFrame, like: pd.DataFrame) -> pd.DataFrame:
    pairs = contents.dropna(subset="molecule")
    marks = np.zeros(like.shape, bool)
    marks[like.index.get_indexer(pd.Index(pairs["molecule"])), like.columns.get_indexer(pd.Index(pairs["food"]))] = True
    return pd.DataFrame(marks, like.index, like.columns)


def _summarise(rankings: Rankings, is_known: pd.DataFrame, is_compiled: pd.DataFrame, top: int) -> pd.DataFrame:
    """Precision is the share of a method's first `top` foods that are known to contain the molecule."""

    def count_among_first(method: str, marks: pd.DataFrame) -> "pd.Series[int]":
        first = rankings[method].rank(axis=1, method="first", ascending=False) <= top
        return (first & marks).sum(axis=1)

    known_foods = is_known.sum(axis=1)
    precisions = {"precision": "veg2vec", "cosine_precision": "cosine", "popularity_precision": "popularity"}
    return pd.DataFrame(
        {
            "known_foods": known_foods,
            "co_occurring": count_among_first("veg2vec", rankings["co-mentions"] > 0),
            "model_compiled": count_among_first("veg2vec", is_compiled),
            **{
                column: count_among_first(method, is_known).where(known_foods > 0) / min(top, is_known.shape[1])
                for column, method in precisions.items()
            },
        }
    )


def _similarity_to(vocabulary: Vocabulary, molecules: list[str], term: str | None) -> np.ndarray:
    if term is None:
        return np.full(len(molecules), np.nan)
    spellings = vocabulary.unit_vectors(vocabulary.trusted_names([term]))
    return np.asarray((vocabulary.unit_vectors(vocabulary.main_names.loc[molecules]) @ spellings.T).max(axis=1))


def _choose(summary: pd.DataFrame, contents: pd.DataFrame, requested: list[str], count: int) -> list[pd.DataFrame]:
    """The commonest and the closest molecules are CBMs if HyperFoods is at hand, else the best table's."""
    source = next((name for name in ("hyperfoods", "foodb") if name in set(contents["source"])), MODEL_COMPILED)
    listed = contents[contents["source"] == source].drop_duplicates().groupby("molecule").size()
    pool = summary.loc[listed.index] if len(listed) else summary
    choices = {
        "requested": pd.Index(requested).unique(),
        "commonest": listed.nlargest(count).index,
        "closest": shortlist(pool.dropna(subset="similarity"), "similarity", count).index,
    }
    return [summary.loc[names].reset_index(names="molecule").assign(chosen_as=why) for why, names in choices.items()]


def score_rankings(rankings: Rankings, contents: pd.DataFrame) -> Iterator[dict[str, object]]:
    """Mean average precision over each table's own foods. Tied foods all take their last place."""
    for source, table in contents.groupby("source"):
        foods = sorted(set(table["food"]))
        truth = _marks(table, rankings["veg2vec"])[foods]
        truth = truth[truth.sum(axis=1) >= FEWEST_FOODS]
        for method, scores in rankings.items() if len(truth) else ():
            pairs = zip(truth.to_numpy(), scores.loc[truth.index, foods].to_numpy(), strict=True)
            precisions = pd.Series([average_precision_score(*pair) for pair in pairs])
            yield {
                "source": source,
                "method": method,
                "foods": len(foods),
                "molecules": len(truth),
                "mean_average_precision": precisions.mean(),
                "standard_error": precisions.sem(),
            }
