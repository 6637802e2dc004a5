"""What the vectors say about foods: their maps, their neighbours and what can be predicted from them."""

from math import hypot
from pathlib import Path

import pandas as pd

from veg2vec.analyses.maps import NEIGHBOURS
from veg2vec.analyses.probes import FOLDS, VECTOR_MODELS
from veg2vec.references.facts import MODEL_COMPILED
from veg2vec.report.blocks import Block, Chart, Heading, Note, Section, Table, Text
from veg2vec.report.food_lists import RARE_MARK, food_list, plain_headers, trusted_first, with_rare_mark
from veg2vec.report.food_maps import amount_maps, group_map

_SIGNIFICANT = 0.05


def build(results: Path) -> Section:
    maps, tests, terms, closest, substitutes, effects, probes = (
        pd.read_parquet(results / "analyses" / f"{name}.parquet")
        for name in ("maps", "map_tests", "terms", "closest_foods", "substitutes", "effect_foods", "probes")
    )
    labels = _attribute_labels(pd.read_parquet(results / "references/foods.parquet"))
    asked_effects = terms.loc[terms["setting"] == "effects", "term"].dropna().unique()
    blocks = [
        Note(
            "Similarity means that two words are used alike, which is no evidence of a benefit. "
            f"{RARE_MARK} marks a word seen too rarely to trust. Such words get spuriously high "
            "similarities, so they come last in each list. Shared abstracts are counted over all names of "
            "both terms, in every abstract read."
        ),
        *_maps(maps, tests, labels),
        *_nearest("Closest foods", "closest_foods", closest, "The foods closest to {}."),
        *_nearest("Local substitutes", "substitutes", substitutes, "Local foods, by their similarity to {}."),
        *_effects(effects, list(asked_effects)),
        *_probes(probes, labels),
        *_doubtful_terms(terms),
    ]
    methods = (
        f"We mapped {maps['food'].nunique()} foods with t-SNE on cosine distances. Clustering was tested "
        f"by permuting labels and comparing each food with its {NEIGHBOURS} nearest neighbours. Probes were "
        f"cross-validated in {FOLDS} folds that kept each genus together."
    )
    findings = [*_map_findings(tests), *_probe_findings(probes, labels)]
    return Section("Foods", blocks, findings, methods if len(maps) else "")


def _attribute_labels(foods: pd.DataFrame) -> dict[str, str]:
    is_compiled = (foods["cbm_source"] == MODEL_COMPILED).all()
    return {
        "group": "food group",
        "foodb_group": "FooDB group",
        "cbm_count": "model-compiled compound count" if is_compiled else "anticancer molecule count",
        "alkalinity": "alkalinity",
    }


def _maps(maps: pd.DataFrame, tests: pd.DataFrame, labels: dict[str, str]) -> list[Block]:
    if maps.empty:
        return [Heading("Maps"), Text("The model knows too few foods for a map.")]
    groups = sorted(maps["group"].dropna().unique())
    blocks: list[Block] = [Heading("Maps")]
    for naming, foods in maps.groupby("naming"):
        caption = (
            f"t-SNE of {len(foods)} foods by {naming} name, coloured by food group and sized by "
            f"{labels['cbm_count']}. Pale foods are rare. Distances between clusters mean little."
        )
        blocks.append(Chart(f"food_map_{naming}", group_map(foods, groups, str(naming)), caption))
    if titles := {name: labels[name] for name in ("cbm_count", "alkalinity") if maps[name].notna().any()}:
        caption = (
            "The same maps, with grey specks for foods without a figure. Anticancer molecules are those that "
            "HyperFoods predicts to fight cancer (CBMs); without that table, the lexicon's model-compiled "
            "compounds stand in. Unless you gave a table, alkalinity is minus the potential renal acid "
            "load, in mEq per 100 g."
        )
        blocks.append(Chart("food_map_amounts", amount_maps(maps, titles), caption))
    if len(tests):
        caption = (
            f"Is the clustering real? For groups, the figure is the share of a food's {NEIGHBOURS} nearest "
            "neighbours in its own group; for amounts, it is their correlation with the food (Moran's I of "
            "ranks). Shuffling within groups asks whether anything is left once food groups are allowed "
            "for. The download also tests the vectors themselves, before t-SNE."
        )
        shown = tests.assign(attribute=tests["attribute"].map(labels)).sort_values("space", kind="stable")
        blocks.append(Table("map_tests", plain_headers(shown), caption, rows=(tests["space"] == "map").sum()))
    return blocks


def _nearest(title: str, name: str, table: pd.DataFrame, caption: str) -> list[Block]:
    if table.empty:
        return [Heading(title), Text("The model knows none of the foods that the config names for this.")]
    blocks: list[Block] = [Heading(title)]
    for number, (_, rows) in enumerate(table.groupby("query", sort=False), 1):
        sides, words = [], []
        for naming, side in trusted_first(rows).groupby("naming"):
            spelled = side[["word", "query_word"]].replace("_", " ", regex=True)
            if naming == "scientific":
                spelled = spelled.map(str.capitalize)
            suffix = " (Latin)" if naming == "scientific" else ""
            columns = {
                f"Food{suffix}": with_rare_mark(spelled["word"], side["rare"]),
                f"Cosine{suffix}": side["similarity"],
                f"Shared{suffix}": side["co_mentions"].astype("Int64"),
            }
            sides.append(pd.DataFrame(columns).reset_index(drop=True))
            words.append(with_rare_mark(spelled["query_word"], side["query_rare"]).iloc[0])
        text = caption.format(" and to ".join(words)) + " Shared is the number of abstracts that name both."
        if len(sides) > 1:
            text += " Common and Latin names are ranked apart, so a row need not name one food twice."
        blocks.append(Table(f"{name}_{number}", pd.concat(sides, axis=1), text, rows=10))
    return blocks


def _effects(table: pd.DataFrame, asked: list[str]) -> list[Block]:
    heading = Heading("Foods nearest to health effects")
    if table.empty:
        return [heading, Text("The model knows no food, or no effect.")]
    table = trusted_first(table)
    lists = table.groupby("effect")[list(table)].apply(food_list)
    names = with_rare_mark(lists.index.to_series(), table.groupby("effect")["query_rare"].first())
    summary = pd.DataFrame({"Effect": names, "Nearest foods (shared abstracts)": lists})
    order = [*asked, *summary.index.difference(asked)]
    caption = "A food's similarity is its highest to any spelling of the effect. The download covers every effect."
    details = table.set_index("effect").loc[order].reset_index()
    details = details[["effect", "spelling", "food", "rare", "similarity", "co_mentions", "linked_molecules"]]
    return [
        heading,
        Table("effects", summary.loc[order], caption, rows=max(len(asked), 3)),
        Table(
            "effect_foods",
            plain_headers(details),
            "The figures behind those lists. Linked molecules are known in the food, and FooDB ties them "
            "to the effect, for better or worse.",
            rows=5,
        ),
    ]


def _probes(probes: pd.DataFrame, labels: dict[str, str]) -> list[Block]:
    heading = Heading("What the vectors predict")
    if probes.empty:
        return [heading, Text("The model knows too few foods to train probes on.")]
    cells = probes["score"].map("{:z.2f}".format) + probes["standard_error"].map(" ± {:.2f}".format)
    targets = probes["target"].map(labels) + " (" + probes["metric"] + ", " + probes["foods"].astype(str) + " foods)"
    table = probes.assign(cell=cells, target=targets).pivot(index="model", columns="target", values="cell")
    table = table.loc[probes["model"].unique(), targets.unique()].rename_axis(columns=None).reset_index()
    caption = (
        f"Scores on genera that the model was not trained on, with standard errors over {FOLDS} folds. The "
        "first three models see the vectors, and the others are baselines. Amounts are predicted as ranks."
    )
    return [heading, Table("probes", plain_headers(table), caption)]


def _doubtful_terms(terms: pd.DataFrame) -> list[Block]:
    doubtful = terms.loc[terms["rare"], ["setting", "asked", "count", "note"]]
    if doubtful.empty:
        return []
    caption = "Terms in the config that the model saw rarely, or never."
    return [Heading("Terms too rare to trust"), Table("rare_terms", plain_headers(doubtful), caption, rows=5)]


def _map_findings(tests: pd.DataFrame) -> list[str]:
    chosen = tests.query("attribute == 'group' and naming == 'common' and space == 'vectors'")
    return [
        f"Foods {'cluster' if test['p_value'] < _SIGNIFICANT else 'do not clearly cluster'} by food group: "
        f"{test['observed']:.0%} of a food's nearest neighbours share its group, against "
        f"{test['expected']:.0%} by chance (p\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{test['p_value']:.2g})."
        for test in chosen.to_dict("records")
    ]


def _probe_findings(probes: pd.DataFrame, labels: dict[str, str]) -> list[str]:
    """The linear probe is the one reported, since picking the best of three would flatter the vectors."""
    verdicts: dict[str, list[str]] = {"beats": [], "does not clearly beat": []}
    for target, rows in probes.groupby("target", sort=False):
        linear = rows[rows["model"] == VECTOR_MODELS[0]].iloc[0]
        baseline = rows[~rows["model"].isin(VECTOR_MODELS)].nlargest(1, "score").iloc[0]
        is_clear = linear["score"] - baseline["score"] > 2 * hypot(linear["standard_error"], baseline["standard_error"])
        verdicts["beats" if is_clear else "does not clearly beat"].append(
            f"{labels[str(target)]} ({linear['metric']} {linear['score']:z.2f} against {baseline['score']:z.2f})"
        )
    parts = [f"{verb} the best baseline for {' and '.join(targets)}" for verb, targets in verdicts.items() if targets]
    return [f"A linear model on the vectors {', but '.join(parts)}."] if parts else []
