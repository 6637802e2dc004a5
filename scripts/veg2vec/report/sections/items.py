"""The items of a user's table: a map, their neighbours, and the rows that could not be scored."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

from veg2vec.report.blocks import Block, Chart, Section, Stats, Table
from veg2vec.report.style import category_style, new_figure

REGIONS = 7
LISTED = 500
NEIGHBOURS = 3
LONGEST_TEXT = 80


def build(results: Path) -> Section:
    folder = results / "items"
    items = pd.read_parquet(folder / "items.parquet", columns=["item", "text", "words", "known_words", "x", "y"])
    unscored = pd.read_parquet(folder / "unscored.parquet", columns=["line", "item", "reason"])
    known = items["known_words"].sum() / items["words"].sum()
    blocks: list[Block] = [
        Stats({"Items scored": len(items), "Not scored": len(unscored), "Words with a vector": f"{known:.0%}"})
    ]
    if len(mapped := items.dropna(subset="x")):
        blocks.append(_map(mapped, folder))
    caption = (
        f"The most and least similar items, with their cosines, for the table's first {min(LISTED, len(items))} items. "
        "For any other item, run 'veg2vec similar --items NAME'."
    )
    blocks.append(Table("item-neighbours", _neighbours(items.head(LISTED), folder), caption, rows=10))
    if len(unscored):
        blocks.append(Table("items-unscored", unscored.rename(columns=str.capitalize), "Rows with no vector.", rows=5))
    methods = f"We embedded {len(items):,} items by averaging their words' vectors, and compared them by cosine."
    return Section("Items", blocks, methods=methods)


def _map(mapped: pd.DataFrame, folder: Path) -> Chart:
    places = mapped[["x", "y"]]
    regions = KMeans(min(REGIONS, len(places.drop_duplicates())), n_init=3, random_state=0).fit_predict(places)
    cells = pd.read_parquet(folder / "tfidf.parquet", filters=[("item", "in", mapped["item"].tolist())])
    overall = cells.groupby("word")["tfidf"].sum() / len(mapped)
    figure, axes = new_figure(height=5.5)
    for number, (_, region) in enumerate(mapped.groupby(regions)):
        inside = cells[cells["item"].isin(region["item"])].groupby("word")["tfidf"].sum() / len(region)
        typical = ", ".join(word[:20] for word in (inside - overall).nlargest(3).dropna().index)
        points = region.groupby(["x", "y"]).size().reset_index(name="twins")
        sizes = 12 * np.sqrt(points["twins"])
        axes.scatter(points["x"], points["y"], sizes, alpha=0.7, linewidths=0, label=typical, **category_style(number))
    axes.set_axis_off()
    figure.legend(loc="outside right center", title="Typical words")
    caption = (
        f"A t-SNE map of {len(mapped):,} items. Items with the same words share a point, which grows with "
        "their number. Colours divide the map into regions; distances between regions mean little."
    )
    return Chart("item-map", figure, caption)


def _neighbours(items: pd.DataFrame, folder: Path) -> pd.DataFrame:
    wanted = [("item", "in", items["item"].tolist()), ("rank", "<=", NEIGHBOURS)]
    pairs = pd.read_parquet(folder / "neighbours.parquet", filters=wanted)
    shown = pairs["other"] + pairs["similarity"].map(" ({:.2f})".format)
    sides = shown.groupby([pairs["item"], pairs["side"]]).agg("; ".join).unstack()
    text = items["text"].where(items["text"].str.len() <= LONGEST_TEXT, items["text"].str[:LONGEST_TEXT] + "…")
    table = items.assign(text=text).join(sides, on="item")[["item", "text", "most", "least"]]
    return table.set_axis(["Item", "Text", "Most similar", "Least similar"], axis="columns")
