"""Packs the selected model, the food map and each food's links into one static page."""

import base64
import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps, colors

from veg2vec.arrays import Int64s
from veg2vec.config.report import ReportConfig
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.mentions.evidence import Evidence
from veg2vec.report.leads import unwritten_links
from veg2vec.report.pages import render_page
from veg2vec.report.style import COLOURS, SEQUENTIAL
from veg2vec.words import GREEK

# With these, the page stays under 15 MB whatever the model's size.
MOST_VECTOR_BYTES = 7_000_000
EFFECTS_PER_FOOD = 8
HYPOTHESES_PER_FOOD = 5
PAPERS_PER_LINK = 3
COLOUR_STEPS = 5

Records = list[dict[str, Any]]


def write_explorer(results: Path, config: ReportConfig, path: Path) -> None:
    model = SelectedModel(results)
    rows = _chosen_rows(model, config.explorer_words)
    places = {word: place for place, word in enumerate(model.words_at(rows))}
    foods = _foods(model, places)
    data = {
        "vocabulary": _vocabulary(model, rows, places),
        "foods": foods,
        "map": _map(results),
        "rare": model.settings["rare_below"],
        "example": _example(foods, places),
    }
    path.write_text(render_page("explorer.html", title=config.title, data=data), "utf-8")


def _chosen_rows(model: SelectedModel, limit: int) -> Int64s:
    """The lexicon's names, then the commonest words that are not too rare to trust."""
    is_name = np.zeros(len(model.counts), np.bool_)
    is_name[list(model.name_rows.values())] = True
    limit = min(limit, MOST_VECTOR_BYTES // model.unit_vectors.shape[1])
    limit = min(limit, max(1, int(np.count_nonzero(is_name | (model.counts >= model.settings["rare_below"])))))
    return np.sort(np.argsort(~is_name, kind="stable")[:limit])


def _vocabulary(model: SelectedModel, rows: Int64s, places: dict[str, int]) -> dict[str, Any]:
    vectors = model.unit_vectors[rows]
    scaled = np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True).clip(min=1e-12)).astype(np.int8)
    names = model.lexicon.names[model.lexicon.names["token"].isin(places)]
    return {
        "words": list(places),
        "counts": model.counts[rows].tolist(),
        "kinds": [model.lexicon.token_kinds.get(word) for word in places],
        "vectors": base64.b64encode(scaled.tobytes()).decode(),
        "aliases": [
            (spelling, places[token])
            for token, name, spellings in names[["token", "name", "spellings"]].to_numpy()
            for spelling in (name, *spellings)
        ],
        "greek": GREEK,
        "method": model.settings["analogy_method"],
    }


def _map(results: Path) -> dict[str, Any]:
    points = pd.read_parquet(results / "analyses/maps.parquet")
    for axis in ("x", "y"):
        by_naming = points.groupby("naming")[axis]
        low, high = by_naming.transform("min"), by_naming.transform("max")
        points[axis] = ((points[axis] - low) / (high - low)).fillna(0.5)
    points["y"] = 1 - points["y"]  # A page's y axis points down, and the report's points up.
    ramp = [colors.to_hex(colormaps[SEQUENTIAL](step)) for step in np.linspace(0, 1, COLOUR_STEPS)]
    is_compiled = bool((points["cbm_source"] == "model-compiled").any())
    return {
        "points": _records(points.drop(columns="cbm_source")),
        "colours": COLOURS,
        "ramp": ramp,
        "molecules_label": "model-compiled compounds" if is_compiled else "anticancer molecules (HyperFoods)",
    }


def _foods(model: SelectedModel, places: dict[str, int]) -> Records:
    results, lexicon = model.results, model.lexicon
    rows: dict[str, list[int]] = {}
    for token, concept in lexicon.token_concepts.items():
        if token in places:
            rows.setdefault(concept, []).append(places[token])
    contents = pd.read_parquet(results / "references/contents.parquet")
    contents = contents[contents["molecule"].isin(rows)]  # The page can say nothing more about the others.
    is_compiled = contents["source"] == "model-compiled"
    known, compiled = (
        part.groupby("food")["molecule"].agg(set) for part in (contents[~is_compiled], contents[is_compiled])
    )
    effects, hypotheses = _effects(model), _hypotheses(results)
    return [
        {
            "name": (name := food["concept"]),
            "rows": rows[name],
            "about": "; ".join(filter(None, (food["species"], food["family"], food["group"]))) + ".",
            "known": sorted(known.get(name, ())),
            "compiled": sorted(compiled.get(name, set()) - known.get(name, set())),
            "effects": effects.get(name, []),
            "hypotheses": hypotheses.get(name, []),
        }
        for food in _records(lexicon.of_kind("food"))
        if food["concept"] in rows
    ]


def _effects(model: SelectedModel) -> dict[str, Records]:
    pairs = pd.read_parquet(model.results / "mentions/pairs.parquet").query("abstracts > 0")
    links = pd.concat(
        pairs.rename(columns={first: "food", second: "effect"})
        for first, second in (("concept", "other"), ("other", "concept"))
    )
    kinds = model.lexicon.kinds
    links = links[(links["food"].map(kinds) == "food") & (links["effect"].map(kinds) == "effect")]
    links = links.sort_values("abstracts", ascending=False, kind="stable").groupby("food").head(EFFECTS_PER_FOOD)
    papers = Evidence(model.results).best(list(zip(links["food"], links["effect"], strict=True)), PAPERS_PER_LINK)
    pmids = papers.dropna(subset="pmid").astype({"pmid": int}).groupby("pair")["pmid"].agg(list)
    links["pmids"] = pd.Series([pmids.get(pair, []) for pair in range(len(links))], dtype=object).to_numpy()
    return _by_food(links, "food", ["effect", "abstracts", "first_year", "pmids"])


def _hypotheses(results: Path) -> dict[str, Records]:
    table = unwritten_links(pd.read_parquet(results / "discovery/hypotheses.parquet"))
    table = table.sort_values(["probability", "rank"], ascending=[False, True])
    table = table.groupby("subject").head(HYPOTHESES_PER_FOOD)
    return _by_food(table, "subject", ["effect", "probability", "bridges", "pmids"])


def _example(foods: Records, places: dict[str, int]) -> str:
    """The food with the most to show opens the page."""
    if not foods:
        return next(iter(places))
    return str(max(foods, key=lambda food: sum(link["abstracts"] for link in food["effects"]))["name"])


def _by_food(table: pd.DataFrame, food: str, columns: list[str]) -> dict[str, Records]:
    return {str(name): _records(rows[columns]) for name, rows in table.groupby(food)}


def _records(table: pd.DataFrame) -> Records:
    """Rows as JSON would carry them, with null for a missing value."""
    return list(json.loads(table.to_json(orient="records", double_precision=4)))
