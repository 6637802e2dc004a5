import csv
import sys
from types import SimpleNamespace

import pandas as pd
import pytest

import veg2vec
from study import HOSTILE_TITLE
from veg2vec.report.blocks import Chart, Section, Stats, Table
from veg2vec.report.render import write_report
from veg2vec.report.style import new_figure

PHONE = {"width": 375, "height": 700}


@pytest.fixture
def explorer(page, study):
    page.goto((study / "results/report/explorer.html").as_uri())
    return page


def answers(page):
    return [word.replace(" ", "_") for word in page.locator("#answers button").all_inner_texts()]


def fits_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def downloaded_rows(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_the_report_leads_with_findings_and_ends_with_methods(page, study):
    page.set_viewport_size(PHONE)
    page.goto((study / "results/report/index.html").as_uri())
    headings = page.locator("h2").all_inner_texts()
    assert (headings[0], headings[-1], page.inner_text("h1")) == ("Findings", "Methods", HOSTILE_TITLE)
    assert "not medical evidence" in page.inner_text("#findings")
    assert "National Library of Medicine" in page.inner_text("footer")
    assert page.locator("script").count() == 0
    assert fits_width(page)
    figures = study / "results/report/figures"
    assert page.locator("img.chart").count() == len(list(figures.glob("*.png"))) == len(list(figures.glob("*.svg")))


def test_users_text_stays_text_in_the_page_and_its_csv(page, tmp_path, monkeypatch):
    def build(results):
        figure, axes = new_figure()
        axes.set_title(r"$\nonsense$")
        frame = pd.DataFrame({"title": [HOSTILE_TITLE, "=1+1"], "year": [2020, None], "pmids": [[12345, 6], []]})
        blocks = [
            Table("papers", frame, HOSTILE_TITLE),
            Chart("chart", figure, '"><b>'),
            Stats({"<i>": 1200}),
        ]
        return Section(HOSTILE_TITLE, blocks, [HOSTILE_TITLE], HOSTILE_TITLE)

    monkeypatch.setitem(sys.modules, "veg2vec.report.sections.made_up", SimpleNamespace(build=build))
    write_report(tmp_path, ["made_up"], {"report": {"title": "</title><b>"}}, tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    assert page.locator("script, b, i").count() == 0
    assert page.locator("td").all_inner_texts() == [HOSTILE_TITLE, "2020", "12345 6", "=1+1", "", ""]
    assert [row[0] for row in downloaded_rows(page, "a[download]")] == ["title", HOSTILE_TITLE, "'=1+1"]


def test_a_table_that_is_only_for_download_is_not_called_empty(tmp_path, monkeypatch):
    section = Section("Answers", [Table("answers", pd.DataFrame({"rank": [1, 2]}), "Every answer.", rows=0)])
    monkeypatch.setitem(sys.modules, "veg2vec.report.sections.made_up", SimpleNamespace(build=lambda _: section))
    write_report(tmp_path, ["made_up"], {"report": {"title": ""}}, tmp_path)
    text = (tmp_path / "index.html").read_text("utf-8")
    assert ("CSV of all 2 rows" in text, "<table>" in text) == (True, False)


def test_the_explorer_agrees_with_python(explorer, study):
    results = veg2vec.load(study / "results")
    explorer.fill("#word", "Mung Beans")
    explorer.select_option("#kind", "food")
    assert set(answers(explorer)[:4]) == set(results.similar("mung bean", top=4, kind="food")["word"])
    explorer.click("summary")
    for field, term in {"#word": "allicin", "#minus": "garlic", "#plus": "lentil"}.items():
        explorer.fill(field, term)
    explorer.select_option("#kind", "compound")
    word, _, score, _ = downloaded_rows(explorer, "#export")[1]
    expected = results.analogy("garlic", "allicin", "lentil", kind="compound").set_index("word")["score"]
    assert float(score) == pytest.approx(expected[word], abs=0.01) == pytest.approx(expected.max(), abs=0.01)


def test_the_explorer_suggests_words_and_shows_typed_markup_as_text(explorer):
    explorer.fill("#word", "<img src=x>")
    assert "<img src=x>" in explorer.inner_text("#status")
    explorer.fill("#word", "garlik")
    explorer.click("#status button >> text=garlic")
    assert explorer.inner_text("#food h2") == "garlic"
    assert "antiviral" in explorer.inner_text("#food")
    assert explorer.locator("#food a[href^='https://pubmed.ncbi.nlm.nih.gov/1']").count() > 0


def test_the_map_works_by_keyboard_and_its_view_survives_in_a_link(explorer):
    explorer.set_viewport_size(PHONE)
    explorer.fill("#word", "")
    explorer.select_option("#colour", "alkalinity")
    whole = explorer.inner_html("#map")
    explorer.focus("#map")
    for key in ("+", "ArrowLeft", "Enter"):
        explorer.keyboard.press(key)
    assert explorer.inner_html("#map") != whole
    food = explorer.inner_text("#food h2")
    assert fits_width(explorer)
    explorer.click("#share")
    link = explorer.url
    explorer.goto("about:blank")
    explorer.goto(link)
    assert (explorer.inner_text("#food h2"), explorer.input_value("#colour")) == (food, "alkalinity")
    assert "zoom=1.4" in link


def test_a_click_on_the_map_opens_a_food_and_a_drag_pans(explorer):
    mark = explorer.locator("#map path:not(.open)").last
    food = mark.get_attribute("data-food")
    mark.click()
    assert explorer.inner_text("#food h2") == food
    before = explorer.locator("#map path.open").bounding_box()
    explorer.mouse.down()
    explorer.mouse.move(before["x"] + 60, before["y"], steps=5)
    explorer.mouse.up()
    assert explorer.locator("#map path.open").bounding_box()["x"] > before["x"] + 30
