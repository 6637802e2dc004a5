"""The page that codes a typed meal, or an uploaded diary."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from veg2vec.errors import InputError
from veg2vec.meals import files
from veg2vec.web.results import served_results

if TYPE_CHECKING:
    from veg2vec.meals.coder import MealCoder

TITLE = "Meals"
NEEDS = f"{files.FOLDER}/{files.RERANKER}/{files.RANKER}"
# The server answers one request at a time, so longer diaries belong on the command line.
_MAX_ENTRIES = 20_000

blueprint = Blueprint("meal", __name__)


# A POST keeps what someone ate out of the address bar and the server's log.
@blueprint.route("/meal", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    text = ""
    try:
        text, as_eaten = request.values.get("text", ""), "any_form" not in request.values
        if request.files.get("diary"):
            return _coded_diary(as_eaten)
        return _coded_meal(text, as_eaten) if text.strip() else render_template("meal.html")
    except InputError as error:
        return render_template("meal.html", text=text, error=str(error)), 400
    except RequestEntityTooLarge:
        return render_template("meal.html", error="That is too large for the page; use veg2vec meal --diary."), 413


def _load(results: Path) -> "MealCoder":
    from veg2vec.meals.coder import MealCoder

    return MealCoder.load(results)


def _coded_meal(text: str, as_eaten: bool) -> str:
    from veg2vec.meals.coder import matched
    from veg2vec.meals.totals import describe_totals

    with served_results().using(_load, NEEDS) as coder:
        foods = matched(coder.code([text], as_eaten=as_eaten))
    return render_template(
        "meal.html",
        text=text,
        any_form=not as_eaten,
        foods=foods.astype(object).where(foods.notna(), None).to_dict("records"),
        unmatched=foods.attrs["unmatched"],
        totals=describe_totals(foods),
        method=coder.method,
    )


def _coded_diary(as_eaten: bool) -> ResponseReturnValue:
    from veg2vec.meals.diary import as_cells, code_diary, read_diary
    from veg2vec.tables.writer import write_table

    upload = request.files["diary"]
    name = upload.filename or "the diary"
    with TemporaryDirectory() as folder:
        path = Path(folder, "diary.txt" if name.lower().endswith(".txt") else "diary")
        upload.save(path)
        try:
            diary = read_diary(path, _MAX_ENTRIES)
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None
        with served_results().using(_load, NEEDS) as coder:
            write_table(as_cells(code_diary(diary, coder, as_eaten=as_eaten)), table := Path(folder, "coded.csv"))
        return send_file(BytesIO(table.read_bytes()), "text/csv", True, "coded-diary.csv")
