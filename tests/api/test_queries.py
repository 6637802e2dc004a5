import json
import shutil

import pandas as pd
import pytest
from click.testing import CliRunner

import veg2vec
from study import HEALTH, THEMES
from veg2vec.cli.main import main
from veg2vec.errors import InputError


@pytest.fixture(scope="module")
def results(study, tmp_path_factory):
    """A moved copy, away from the config and the sources."""
    return veg2vec.load(shutil.copytree(study / "results", tmp_path_factory.mktemp("moved") / "elsewhere"))


def command(results, *arguments):
    return CliRunner().invoke(main, [*arguments, "--results", str(results.folder)])


@pytest.mark.parametrize("foods", [foods for foods, _, _ in THEMES])
def test_foods_of_a_theme_are_nearest_to_each_other(results, foods):
    assert set(results.similar(foods[0], top=4, kind="food")["concept"]) == set(foods[1:])


@pytest.mark.parametrize("typed", ["Mung Beans", "mung-bean", " mung_bean "])
def test_a_query_is_spelled_as_the_corpus_was(results, typed):
    pd.testing.assert_frame_equal(results.similar(typed), results.similar("mung bean"))


def test_a_query_gets_the_phrases_of_every_pass(results):
    model = results.model
    words = model.tokenize([HEALTH]).document(0)
    assert words == model.phraser.apply(model.tokenizer.tokenize([HEALTH])).document(0)
    assert set(words) & set(model.phraser.table.to_pandas().query("`pass` == 2")["phrase"])


@pytest.mark.parametrize("typed", ["A. sativum", "Allium sativum L."])
def test_a_species_is_found_as_botanists_write_it(results, typed):
    assert results.model.token(typed) == "allium_sativum"


def test_co_mentions_count_concepts_under_any_name(results):
    texts = results.table("corpus/abstracts")["abstract"]
    expected = (texts.str.contains("garlic") & texts.str.contains("allicin")).sum()
    shared = results.similar("Allium sativum", top=50, kind="compound").set_index("word")["co_mentions"]
    assert (shared["allicin"], shared["genistein"]) == (expected, 0)
    assert expected > 0


def test_an_analogy_moves_from_one_theme_to_another(results):
    answers = results.analogy("garlic", "allicin", "lentil", top=1, kind="compound")
    assert answers["word"].item() in ("genistein", "daidzein")


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ("garlik", "not in the model's vocabulary. Did you mean: garlic"),
        ("okra", "in the lexicon, but not in the training text"),
        ("Apium graveolens", "Did you mean: celery"),
        ("", "not in the model's vocabulary"),
        ("gar\udcfflic", "not in the model's vocabulary"),
        ("x" * 1000, "at most 200 characters"),
    ],
)
def test_an_unknown_term_is_explained(results, term, message):
    with pytest.raises(InputError, match=message):
        results.similar(term)


def test_a_name_seen_once_is_listed_only_when_its_kind_is_asked_for(results):
    once = veg2vec.load(results.folder)
    once.model.counts = once.model.counts.copy()
    once.model.counts[once.model.index["onion"]] = 1
    assert "onion" in set(results.similar("garlic", top=30)["word"])
    assert "onion" not in set(once.similar("garlic", top=30)["word"])
    assert "onion" in set(once.similar("garlic", kind="food")["word"])


def test_the_command_prints_what_python_returns(results):
    printed = json.loads(command(results, "similar", "mung", "bean", "--top", "3", "--json").stdout)
    assert [row["word"] for row in printed] == list(results.similar("mung bean", top=3)["word"])
    assert "genistein" in command(results, "analogy", "garlic", "allicin", "lentil", "--kind", "compound").stdout


def test_the_command_reports_a_problem_in_one_line(results, tmp_path):
    unknown = command(results, "similar", "garlik")
    empty = CliRunner().invoke(main, ["similar", "garlic", "--results", str(tmp_path)])
    assert (unknown.exit_code, len(unknown.stderr.splitlines())) == (1, 1)
    assert (empty.exit_code, "holds no trained model" in empty.stderr) == (1, True)
