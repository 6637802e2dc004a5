"""The search box."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from veg2vec.errors import InputError
from veg2vec.mentions.design import DESIGNS
from veg2vec.web.results import served_results

if TYPE_CHECKING:
    from veg2vec.search.searcher import Searcher

TITLE = "Search"
NEEDS = "search/index"
ANSWERS = 20

blueprint = Blueprint("search", __name__)


@blueprint.get("/search")
def index() -> ResponseReturnValue:
    shown: dict[str, Any] = {"designs": DESIGNS}
    with served_results().using(_load, NEEDS) as searcher:
        shown["methods"] = searcher.methods
        try:
            if request.args.get("question", "").strip():
                shown |= _answer(searcher)
        except InputError as error:
            shown["error"] = str(error)
    return render_template("search.html", **shown)


def _load(results: Path) -> "Searcher":
    from veg2vec.search.searcher import Searcher

    return Searcher(results)


def _answer(searcher: "Searcher") -> dict[str, Any]:
    form = request.args
    answers = searcher.ask(
        form["question"],
        ANSWERS,
        form.get("method", "hybrid"),
        since=_year("since"),
        until=_year("until"),
        food=[food for food in form.get("food", "").split(",") if food.strip()],
        design=form.get("design") or (),
        retracted="retracted" in form,
    )
    return {"answers": json.loads(answers.to_json(orient="records")), "notes": answers.attrs["notes"]}


def _year(field: str) -> int | None:
    typed = request.args.get(field, "").strip()
    if typed and not (typed.isdecimal() and len(typed) == 4):
        raise InputError(f"'{typed}' is not a year of four digits")
    return int(typed) if typed else None
