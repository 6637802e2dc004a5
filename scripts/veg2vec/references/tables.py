"""The job that turns the configured reference tables into facts about the lexicon's concepts."""

import logging
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from veg2vec.errors import InputError
from veg2vec.lexicon.model import Lexicon
from veg2vec.references.archives import as_folder
from veg2vec.references.facts import MODEL_COMPILED, References
from veg2vec.references.foodb import read_foodb
from veg2vec.references.hyperfoods import read_hyperfoods
from veg2vec.references.matching import METHODS, Matcher, read_overrides
from veg2vec.tables.cells import as_numbers
from veg2vec.tables.reader import read_table
from veg2vec.usda.database import ACID_LOAD
from veg2vec.usda.files import SR_FILES
from veg2vec.usda.sr import read_sr

logger = logging.getLogger(__name__)

_MATCH_COLUMNS = ["source", "kind", "name", "scientific_name", "concept", "method", "note"]


def compile_references(lexicon: Lexicon, sources: Mapping[str, Path]) -> References:
    """`sources` holds whichever of hyperfoods, foodb, usda, alkalinity and overrides are configured."""
    overrides = read_overrides(sources["overrides"], lexicon) if "overrides" in sources else {}
    compiler = _Compiler(lexicon, Matcher(lexicon, overrides))
    steps = {
        "hyperfoods": compiler.add_hyperfoods,
        "foodb": compiler.add_foodb,
        "usda": compiler.add_usda,
        "alkalinity": compiler.add_alkalinity,
    }
    for name, step in steps.items():
        if name in sources:
            step(sources[name])
    return compiler.finish()


class _Compiler:
    """Starts from what the lexicon says, and lets each table replace its part of that."""

    def __init__(self, lexicon: Lexicon, matcher: Matcher) -> None:
        self._matcher = matcher
        self._listed = lexicon.of_kind("food").set_index("concept").rename_axis("food")
        counts = self._listed["compounds"].map(len).astype(float)
        self._foods = self._listed[["genus", "group"]].assign(
            foodb_group=pd.Series(dtype="str"),
            cbm_count=counts.where(counts > 0),
            cbm_source=MODEL_COMPILED,
            alkalinity=-self._listed["pral"],
            alkalinity_source="lexicon",
        )
        listed = self._listed["compounds"].explode().dropna().map(lambda name: lexicon.concept_named(name) or name)
        self._contents = [listed.rename("molecule").reset_index().assign(source=MODEL_COMPILED)]
        self._effects = pd.DataFrame(columns=["molecule", "effect"])
        self._matches = [pd.DataFrame(columns=_MATCH_COLUMNS)]

    def add_hyperfoods(self, path: Path) -> None:
        foods = self._match_foods("hyperfoods", read_hyperfoods(path))
        _require_foods(foods, path)
        self._foods = self._foods.assign(cbm_count=_surest(foods, "cbm_count"), cbm_source="hyperfoods")
        self._add_contents("hyperfoods", foods.assign(molecule=foods["molecules"]).explode("molecule"))

    def add_foodb(self, source: Path) -> None:
        foodb = read_foodb(source)
        foods = self._match_foods("foodb", foodb.foods)
        self._foods["foodb_group"] = _surest(foods, "group")
        self._add_contents("foodb", foods.merge(foodb.contents, left_on="id", right_on="food_id"))
        links = {
            "molecule": self._concepts("foodb effects", "compound", foodb.effects["molecule"]),
            "effect": self._concepts("foodb effects", "effect", foodb.effects["effect"]),
        }
        self._effects = pd.DataFrame(links).dropna().drop_duplicates()

    def add_usda(self, source: Path) -> None:
        """By the lexicon's USDA id or, for a food without one, by the only raw food of its species."""
        with as_folder(source, SR_FILES.__contains__) as folder:
            usda = read_sr(folder).foods.dropna(subset=ACID_LOAD)
        if usda.empty:
            raise InputError(f"{source} has no nutrients: put ABBREV.txt or NUT_DATA.txt beside FOOD_DES.txt")
        by_id = self._listed["usda_id"].map(usda.set_index("food_id")[ACID_LOAD])
        lacking = self._listed[self._listed["usda_id"].isna()].drop_duplicates("species", keep=False)
        raw = usda[usda["description"].str.endswith(", raw") & ~usda["food_id"].isin(self._listed["usda_id"])]
        raw = raw[raw["scientific_name"].isin(lacking["species"])].drop_duplicates("scientific_name", keep=False)
        foods = self._match_foods("usda", raw.rename(columns={"description": "name"}))
        self._foods = self._foods.assign(alkalinity=-by_id.fillna(_surest(foods, ACID_LOAD)), alkalinity_source="usda")

    def add_alkalinity(self, path: Path) -> None:
        table = read_table(
            path,
            {"name": ["food", "common name"]},
            {"scientific_name": ["species"], "alkalinity": [], "pral": ["acid load"]},
        )
        if "alkalinity" in table.attrs["found"]:
            values = as_numbers(table["alkalinity"])
        elif "pral" in table.attrs["found"]:
            values = -as_numbers(table["pral"])
        else:
            raise InputError(f"{path} has no column named 'alkalinity' or 'pral'")
        foods = self._match_foods("alkalinity", table.assign(alkalinity=values))
        _require_foods(foods.dropna(subset="alkalinity"), path)
        self._foods = self._foods.assign(alkalinity=_surest(foods, "alkalinity"), alkalinity_source="user")

    def finish(self) -> References:
        for name in sorted(self._matcher.unused_overrides):
            logger.warning("The override for '%s' fits no name in the reference tables", name)
        return References(
            foods=self._foods.reset_index(),
            contents=pd.concat(self._contents, ignore_index=True).drop_duplicates().astype("str"),
            effects=self._effects.astype("str"),
            matches=pd.concat(self._matches, ignore_index=True).astype("str"),
        )

    def _add_contents(self, source: str, table: pd.DataFrame) -> None:
        """A molecule outside the lexicon keeps its published name, which the model may still know."""
        table = table.dropna(subset="molecule").reset_index(drop=True)
        published = table[["molecule"]].set_axis(["name"], axis=1).astype("str")
        matched = self._match(source, "compound", published)
        is_whole = (matched["method"] == "none") & ~matched["name"].str.contains("?", regex=False)
        molecules = matched["concept"].fillna(matched["name"].str.lower().where(is_whole))
        contents = pd.DataFrame({"food": table["concept"], "molecule": molecules, "source": source})
        self._contents.append(contents.dropna())

    def _match_foods(self, source: str, table: pd.DataFrame) -> pd.DataFrame:
        return self._match(source, "food", table).dropna(subset="concept")

    def _concepts(self, source: str, kind: str, names: "pd.Series[str]") -> "pd.Series[str]":
        return self._match(source, kind, names.to_frame("name"))["concept"]

    def _match(self, source: str, kind: str, table: pd.DataFrame) -> pd.DataFrame:
        """Add each row's concept and method, and record every distinct name for the table of matches."""
        table = table.assign(scientific_name=table.get("scientific_name", ""))
        names = table[["name", "scientific_name"]].drop_duplicates().to_numpy()
        rows = [(source, kind, *pair, *self._matcher.match(kind, *pair)) for pair in names]
        matches = pd.DataFrame(rows, columns=_MATCH_COLUMNS, dtype="str")
        self._matches.append(matches)
        logger.info("%s: matched %d of %d %s names", source, matches["concept"].count(), len(matches), kind)
        return table.merge(matches[["name", "scientific_name", "concept", "method"]], how="left")


def _require_foods(matched: pd.DataFrame, path: Path) -> None:
    """Such a table would blank out the lexicon's figures and add none of its own."""
    if matched.empty:
        raise InputError(f"{path} has no figure for any food in the lexicon")


def _surest(foods: pd.DataFrame, column: str) -> pd.Series:
    """Where several rows match one food, the value comes from the surest match, and then from the first."""
    ordered = foods.sort_values("method", key=lambda methods: methods.map(METHODS.index), kind="stable")
    return ordered.groupby("concept")[column].first()
