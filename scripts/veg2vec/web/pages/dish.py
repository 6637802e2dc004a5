"""The page that finds recipes for an uploaded photo, and photos for a text."""

from base64 import b64encode
from typing import TYPE_CHECKING, Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from veg2vec.errors import InputError
from veg2vec.recipes import files
from veg2vec.web.results import served_results

if TYPE_CHECKING:
    from veg2vec.recipes.queries import Term

TITLE = "Dishes"
NEEDS = files.MODEL
_TOP = 8

blueprint = Blueprint("dish", __name__)


@blueprint.route("/dish", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("dish.html", typed={})
    try:
        return render_template("dish.html", typed=request.form, **_answer())
    except InputError as error:
        return render_template("dish.html", typed=request.form, error=str(error)), 400
    except RequestEntityTooLarge:
        limit = (request.max_content_length or 0) >> 20
        return render_template("dish.html", typed={}, error=f"The upload is over the limit of {limit} MB."), 413


@blueprint.app_template_filter()
def jpeg_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def _answer() -> dict[str, Any]:
    from veg2vec.recipes.dishes import Dishes

    with served_results().using(Dishes, NEEDS) as dishes:
        terms, uploaded = _terms()
        found = dishes.search(terms, _TOP)
        foods = dishes.foods(found).fillna({"species": ""})
    return {"uploaded": uploaded, "recipes": found.to_dict("records"), "foods": foods.to_dict("records")}


def _terms() -> tuple[list[tuple[int, "Term"]], bytes | None]:
    """The form's terms, and the upload's thumbnail. Typed text is never taken for a file on the server."""
    from veg2vec.recipes.photos import decode_photo, thumbnail
    from veg2vec.recipes.queries import split_arithmetic

    upload = request.files.get("photo")
    photo = decode_photo(upload.stream, upload.filename or "") if upload else None
    terms: list[tuple[int, Term]] = [(1, photo)] if photo else []
    for field, sign in {"text": 1, "plus": 1, "minus": -1}.items():
        if text := request.form.get(field, "").strip():
            terms += [(sign * inner, " ".join(words)) for inner, words in split_arithmetic([text])]
    if not terms or terms[0][0] < 0:
        raise InputError("Choose a photo, or type a dish.")
    return terms, thumbnail(photo) if photo else None
