"""Photos and recipes: retrieval scores, example queries, and what units respond to."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten

import pandas as pd
import pyarrow.parquet as pq

from veg2vec.recipes import files
from veg2vec.report.blocks import Block, Gallery, Heading, Note, Section, Stats, Table, Text

_METHODS = {
    "default": "Default",
    "zero-shot": "Default, before training",
    "im2recipe": "im2recipe",
    "im2recipe-unregularised": "im2recipe without its classifier",
    "cca": "CCA",
}
_DIRECTIONS = {"image-recipe": "Photo", "recipe-image": "Recipe"}


def build(results: Path) -> Section:
    scores = pd.read_parquet(results / files.RETRIEVAL)
    by_method = scores[scores["direction"] == "image-recipe"].set_index("method").to_dict("index")
    default = by_method["default"]
    draws = f"over {default['draws']} draws of" if default["draws"] > 1 else "among"
    finding = (
        f"Among {default['pairs']:,} held-out recipes, a photo's own came first "
        f"{default['recall_at_1']:.0%} of the time, and in the top ten {default['recall_at_10']:.0%}"
    )
    finding += f" (CCA: {by_method['cca']['recall_at_10']:.0%})." if "cca" in by_method else "."
    return Section(
        title="From a photo to its recipe",
        blocks=[
            Stats(_counts(results)),
            Table(
                "recipe_retrieval",
                _readable(scores),
                f"Retrieval {draws} {default['pairs']:,} test pairs. The median rank of the right answer "
                f"is 1 at best, and {(default['pairs'] + 1) / 2:g} by chance.",
            ),
            Note(
                "These figures hold for this collection, and cannot be compared with those published for "
                "Recipe1M. Pretrained encoders may have seen recipes and photos that are on the web."
            ),
            *_examples(pd.read_parquet(results / files.EXAMPLES)),
            *_units(pd.read_parquet(results / files.UNITS)),
        ],
        findings=[finding],
        methods=(
            "Photos and recipes (title and ingredient names) were encoded by frozen pretrained networks and "
            "mapped into one space with a contrastive loss. The epoch was chosen on validation pairs, and "
            f"retrieval was scored {draws} {default['pairs']:,} test pairs, as in Salvador et al. (2017)."
        ),
    )


def _counts(results: Path) -> dict[str, int]:
    problems = pd.read_parquet(results / files.SKIPPED)["problem"]
    return {
        "Recipes": pq.read_metadata(results / files.RECIPES).num_rows,
        "Photos": pq.read_metadata(results / files.PHOTOS).num_rows,
        "Missing photos": int((problems == "missing").sum()),
        "Broken photos": int((problems == "broken").sum()),
    }


def _readable(scores: pd.DataFrame) -> pd.DataFrame:
    ordered = scores.sort_values(["direction", "median_rank"], kind="stable")
    return pd.DataFrame(
        {
            "Query": ordered["direction"].map(_DIRECTIONS),
            "Method": ordered["method"].map(_METHODS),
            "Median rank": ordered["median_rank"].map("{:g}".format),
            **{f"Recall at {top}": ordered[f"recall_at_{top}"] for top in (1, 5, 10)},
        }
    )


def _examples(examples: pd.DataFrame) -> Iterator[Block]:
    headings = {
        "image-recipe": "Photo to recipes",
        "recipe-image": "Recipe to photos",
        "arithmetic": "Vector arithmetic",
    }
    for kind, heading in headings.items():
        yield Heading(heading)
        for _, rows in examples[examples["kind"] == kind].groupby("example"):
            query, true_rank = rows["query"].iloc[0], rows["true_rank"].iloc[0]
            images = [
                (row["thumbnail"], f"{row['rank']}. {row['title']}" if row["rank"] else "The query")
                for row in rows.to_dict("records")
                if row["rank"] or kind == "image-recipe"
            ]
            captions = {
                "image-recipe": f"A random test photo. Its own recipe, {query}, came at rank {true_rank}.",
                "recipe-image": f"A random test recipe, {query}. Its own photo came at rank {true_rank}.",
                "arithmetic": f"The photos closest to {query}.",
            }
            yield Gallery(images, captions[kind])


def _units(units: pd.DataFrame) -> Iterator[Block]:
    yield Heading("What the units respond to")
    yield Text(
        "A unit is an independent axis of the joint space. Each row has the photos that activate one most, "
        "with the most active region outlined."
    )
    for number, rows in units.groupby("unit"):
        photos, ingredients, steps = (rows[rows["kind"] == kind] for kind in ("photo", "ingredient", "instruction"))
        caption = f"Unit {number}. Ingredients: {', '.join(ingredients['text']) or 'none'}."
        if not steps.empty:
            caption += " Instructions: " + " ".join(
                f"“{shorten(step, 180, placeholder=' …')}”" for step in steps["text"]
            )
        yield Gallery(list(zip(photos["thumbnail"], photos["text"], strict=True)), caption)
