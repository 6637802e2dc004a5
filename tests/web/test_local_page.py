import http.client
import os
import threading

import pytest

from searchable import MARKUP, build_results
from veg2vec.errors import InputError
from veg2vec.web.app import MAX_REQUEST_BYTES, create_app
from veg2vec.web.results import ServedResults
from veg2vec.web.server import create_server


@pytest.fixture(scope="module")
def results(tmp_path_factory, lexicon):
    folder = build_results(tmp_path_factory.mktemp("study") / "results", lexicon)
    (folder / "report").mkdir()
    for name in ("index", "explorer"):
        page = f'<link rel="icon" href="data:,"><script>document.write("<h1>{name}</h1>")</script>'
        (folder / f"report/{name}.html").write_text(page)
    (folder.parent / "private.txt").write_text("private")
    (folder / "link.txt").symlink_to(folder.parent / "private.txt")
    return folder


@pytest.fixture(scope="module")
def server(results):
    running = create_server(results, 0)
    threading.Thread(target=running.run, daemon=True).start()
    yield running
    running.task_dispatcher.shutdown()
    running.trigger.pull_trigger(running.close)


def status(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.effective_port)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        connection.close()
        return response.status


def test_a_reader_searches_filters_and_opens_the_report(server, page):
    page.goto(f"http://127.0.0.1:{server.effective_port}/")
    page.get_by_label("Question").fill("Does garlic lower blood pressure?")
    page.get_by_label("Since").fill("2016")
    page.get_by_label("Design").select_option("human trial")
    page.get_by_role("button", name="Search").click()

    answer = page.get_by_role("listitem")
    assert answer.locator("blockquote").inner_text() == "Garlic did not lower blood pressure."
    assert answer.locator(".tag").all_inner_texts() == ["human trial", "negated or harmful wording"]
    assert answer.get_by_role("link").get_attribute("href") == "https://pubmed.ncbi.nlm.nih.gov/102/"
    assert "1 of unknown year" in page.get_by_role("status").inner_text()
    assert page.get_by_label("Design").input_value() == "human trial"

    for link, heading in (("Report", "index"), ("Explorer", "explorer")):
        page.get_by_role("link", name=link).click()
        assert page.inner_text("h1") == heading
        page.go_back()


def test_markup_in_a_question_or_an_abstract_stays_text(server, page):
    page.goto(f"http://localhost:{server.effective_port}/search")
    page.get_by_label("Question").fill(f'quince ">{MARKUP}')
    page.keyboard.press("Enter")
    assert MARKUP in page.locator("blockquote").first.inner_text()
    assert page.get_by_label("Question").input_value() == f'quince ">{MARKUP}'
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("question=xylophone", "no known word"),
        ("question=garlic&since=soon", "not a year"),
        ("question=garlic&food=mango", "Nothing found"),
    ],
)
def test_a_question_without_answers_keeps_the_form_and_says_why(results, query, message):
    text = create_app(results).test_client().get(f"/search?{query}").text
    assert message in text
    assert "<form" in text


def test_the_server_answers_only_on_and_for_loopback(server):
    assert server.effective_host == "127.0.0.1"
    assert status(server, "/results/report/index.html") == 200
    for path in ("/", "/search", "/results/report/index.html", "/static/page.css"):
        assert status(server, path, Host="example.org") == 400


@pytest.mark.parametrize(
    "name",
    ["../private.txt", "%2e%2e%2fprivate.txt", "link.txt", "report", "a%00", "a" * 5000],
    ids=lambda name: name[:20],
)
def test_nothing_outside_the_results_is_served(server, name):
    assert status(server, f"/results/{name}") == 404


def test_an_oversized_request_is_refused_unread(server):
    assert status(server, "/search", "POST", **{"Content-Length": str(MAX_REQUEST_BYTES + 1)}) == 413


def test_a_missing_folder_or_a_busy_port_is_named(server, results):
    with pytest.raises(InputError, match="no results folder"):
        create_server(results / "missing", 0)
    with pytest.raises(InputError, match="choose another with --port"):
        create_server(results, int(server.effective_port))


def test_a_folder_without_an_index_says_how_to_build_one(tmp_path):
    client = create_app(tmp_path).test_client()
    assert "veg2vec run" in client.get("/").text
    assert "holds no search index" in client.get("/search").text


def test_a_model_is_loaded_again_only_after_a_rerun(tmp_path):
    served, file = ServedResults(tmp_path), tmp_path / "model"

    def load(folder):
        return (folder / "model").read_text()

    seen = []
    for content, written in (("first", 1), ("unnoticed", 1), ("second", 2)):
        file.write_text(content)
        os.utime(file, (written, written))
        with served.using(load, "model") as model:
            seen.append(model)
    assert seen == ["first", "first", "second"]
