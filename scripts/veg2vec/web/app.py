"""The Flask application: its menu, its guards, and the files of the results folder."""

import importlib
import pkgutil
from pathlib import Path

from flask import Flask, Response, abort, redirect, render_template, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

from veg2vec.errors import InputError
from veg2vec.web import pages
from veg2vec.web.pages import search
from veg2vec.web.results import ServedResults, served_results

MAX_REQUEST_BYTES = 25 * 2**20  # Room for a phone's photo.
REPORT_PAGES = {"Report": "report/index.html", "Explorer": "report/explorer.html"}
CONTENT_POLICY = "default-src 'self'; img-src 'self' data:; form-action 'self'; frame-ancestors 'none'"

_PAGES = [importlib.import_module(f"{pages.__name__}.{module.name}") for module in pkgutil.iter_modules(pages.__path__)]


def create_app(results: Path) -> Flask:
    if not results.is_dir():
        raise InputError(f"there is no results folder at '{results}'; run the workflow or pass --results")
    app = Flask(__name__)
    # Checking the Host header stops another site from reading the results by pointing its name at loopback.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.extensions["veg2vec"] = ServedResults(results)
    app.add_url_rule("/", "home", _home)
    app.add_url_rule("/results/<path:name>", "result_file", _result_file)
    for page in _PAGES:
        app.register_blueprint(page.blueprint)
    app.add_template_global(_menu, "menu")
    app.register_error_handler(InputError, _show_input_error)
    app.after_request(_add_guard_headers)
    return app


def _menu() -> dict[str, str]:
    """The title and address of each page whose results exist, search first."""
    folder = served_results().folder
    built = [page for page in _PAGES if (folder / page.NEEDS).exists()]
    built.sort(key=lambda page: page is not search)
    reports = {title: name for title, name in REPORT_PAGES.items() if (folder / name).exists()}
    return {
        **{page.TITLE: url_for(f"{page.blueprint.name}.index") for page in built},
        **{title: url_for("result_file", name=name) for title, name in reports.items()},
    }


def _home() -> ResponseReturnValue:
    if (served_results().folder / search.NEEDS).exists():
        return redirect(url_for("search.index"))
    return render_template("home.html")


def _result_file(name: str) -> Response:
    folder = served_results().folder
    # Resolved first, because a symbolic link could lead out of the folder.
    if "\0" in name or not (folder / name).resolve().is_relative_to(folder):
        abort(404)
    return send_from_directory(folder, name)


def _show_input_error(error: InputError) -> ResponseReturnValue:
    return render_template("base.html", error=str(error)), 400


def _add_guard_headers(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["Referrer-Policy"] = "no-referrer"
    # The report and the explorer carry their scripts inline, so that they also open from disk.
    if request.endpoint != "result_file":
        response.headers["Content-Security-Policy"] = CONTENT_POLICY
    return response
