import json
import shutil
from dataclasses import replace

import bm25s
import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from searchable import (
    PAPERS,
    WITHOUT_VECTOR,
    build_results,
    filler,
    index_results,
    planted_vectors,
    save_leaderboard,
    save_model,
)
from veg2vec.cli.main import main
from veg2vec.config.asking import METHODS
from veg2vec.errors import InputError
from veg2vec.search.searcher import Searcher, UnknownWordsError
from veg2vec.text.tokenized import TokenizedText

QUESTION = "Does garlic lower blood pressure?"
ON_GARLIC = {"trial", "null", "undated"}


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_the_papers_and_skips_the_retracted_one(searcher, method):
    answers = searcher.ask(QUESTION, 3, method)
    assert set(answers["id"]) == ON_GARLIC
    assert answers["score"].is_monotonic_decreasing
    assert answers.attrs["notes"] == ["Matching abstracts left out: 1 retracted."]


def test_an_answer_has_its_best_sentence_flags_and_link(searcher):
    answers = searcher.ask(QUESTION, 4, retracted=True).set_index("id")
    assert answers.loc["trial", "sentence"] == "Garlic lowered blood pressure by 8 mmHg."
    assert answers.loc["trial", ["year", "design"]].tolist() == [2015, "human trial"]
    assert answers.loc["trial", "url"] == "https://pubmed.ncbi.nlm.nih.gov/101/"
    assert answers.loc["undated", "url"] == "https://doi.org/10.1000/a%3Cb"
    assert answers.index[answers["negated"]].tolist() == ["null"]
    assert answers.index[answers["retracted"]].tolist() == ["withdrawn"]


@pytest.mark.parametrize("name", ["turmeric", "Curcuma longa"])
def test_the_hybrid_finds_a_food_under_its_other_name_and_bm25_does_not(searcher, name):
    answers = searcher.ask(name, 2).set_index("id")
    assert set(answers.index) == {"latin", "common"}
    assert answers.loc["latin", "sentence"] == "Curcuma longa eased knee pain."
    assert len(searcher.ask(name, method="bm25")) == 1


@pytest.mark.parametrize(
    ("question", "found"),
    [("sars-cov2", "virus"), (WITHOUT_VECTOR, "virus"), ("Allium sativum soups", "undated")],
)
def test_spellings_and_rare_words_are_found(searcher, question, found):
    assert searcher.ask(question)["id"][0] == found


def test_a_typo_among_known_words_gets_a_suggestion(searcher):
    notes = searcher.ask("tumeric for knee pain").attrs["notes"]
    assert notes == ["Not in the corpus: tumeric; did you mean 'turmeric'?"]


def test_bm25_scores_are_those_of_the_library(tmp_path, lexicon):
    papers = filler()
    library = bm25s.BM25()
    library.index([paper["abstract"].split() for paper in papers], show_progress=False)
    words = papers[0]["abstract"].split()[:4] * 2
    answers = Searcher(build_results(tmp_path, lexicon, papers)).ask(" ".join(words), 3, "bm25")
    np.testing.assert_allclose(answers["score"], np.sort(library.get_scores(words))[:-4:-1], rtol=1e-5)


@pytest.mark.parametrize(
    ("filters", "first", "left_out"),
    [
        ({"since": 2016}, {"null"}, "1 of unknown year"),
        ({"since": 2015, "until": 2015}, {"trial"}, "1 of unknown year"),
        ({"design": "Human-Trial"}, {"trial", "null"}, "2 of unknown design, 1 retracted"),
        ({"design": ["unknown", "review"]}, {"undated"}, "0 of unknown design, 1 retracted"),
        ({"food": ["Allium cepa", "garlic"]}, {"undated"}, None),
        ({"food": "mango"}, set(), None),
        ({"until": 1995}, set(), "1 of unknown year"),
    ],
)
def test_filters_narrow_the_answers_and_count_what_they_cannot_judge(searcher, filters, first, left_out):
    answers = searcher.ask(QUESTION, **filters)
    assert set(answers["id"][: len(first) or None]) == set(answers["id"]) & ON_GARLIC == first
    assert answers.attrs["notes"] == ([f"Matching abstracts left out: {left_out}."] if left_out else [])


@pytest.mark.parametrize("typed", ["RCT", "RCTs", "Randomised controlled trial", "clinical trials"])
def test_a_narrower_design_is_widened_with_a_note(searcher, typed):
    answers = searcher.ask(QUESTION, design=typed)
    assert set(answers["id"]) == {"trial", "null"}
    assert answers.attrs["notes"][0] == f"'{typed}' is searched as the wider design 'human trial'."


def test_every_term_is_found_without_a_table_of_all(searcher):
    terms = searcher.index.vocabulary.terms
    assert [terms[term] for term in terms] == list(range(len(terms)))
    assert not any(term in terms for term in ("", "garlik", "=zzz", "ω"))


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        ("garlik", {}, "no known word: the corpus never uses garlik; did you mean 'garlic'"),
        ("is it 12?", {}, "no known word"),
        ("", {}, "no known word"),
        ("\udcff", {}, "no known word"),
        (WITHOUT_VECTOR, {"method": "wmd"}, "have a vector"),
        ("garlic " * 2000, {}, "may have 10,000 characters"),
        (QUESTION, {"food": "garlik"}, "did you mean 'garlic'"),
        (QUESTION, {"design": "anecdote"}, "choose from: human trial"),
        (QUESTION, {"since": 2020, "until": 2010}, "is after the last"),
        (QUESTION, {"method": "magic"}, "not a search method"),
        (QUESTION, {"top": 0}, "top must be"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_bad_question_names_the_cause(searcher, question, options, message):
    with pytest.raises(InputError, match=message):
        searcher.ask(question, **options)


def test_a_word_that_was_ignored_is_named(searcher):
    assert searcher.ask("quince xylophones").attrs["notes"] == ["Not in the corpus: xylophones."]


@given(st.text(st.characters(), max_size=30), st.sampled_from(["", " garlic"]), st.sampled_from(METHODS))
def test_any_text_gets_finite_scores_or_is_said_to_be_unknown(searcher, noise, word, method):
    try:
        answers = searcher.ask(noise + word, 100, method)
    except UnknownWordsError:
        assert not word
    else:
        assert np.isfinite(answers["score"]).all()
        assert answers["id"].is_unique
        assert "withdrawn" not in set(answers["id"])


def test_a_corpus_of_one_abstract_can_be_searched(tmp_path, lexicon):
    searcher = Searcher(build_results(tmp_path, lexicon, PAPERS[:1]))
    assert searcher.ask(QUESTION)["id"].tolist() == ["trial"]


def test_an_index_of_another_model_is_refused(results, tmp_path):
    moved = shutil.copytree(results, tmp_path / "moved")
    assert Searcher(moved).ask("quince")["id"][0] == "markup"
    save_model(moved, planted_vectors(TokenizedText.load(moved / "text"), seed=1))
    with pytest.raises(InputError, match="earlier model"):
        Searcher(moved)


def test_the_best_skipgram_with_the_same_words_stands_in_for_a_selected_cbow(results, tmp_path):
    moved = shutil.copytree(results, tmp_path / "moved")
    selected = Searcher(moved).index.model.embeddings
    models = {
        "worse": replace(selected, vectors=selected.vectors + 1),
        "better": replace(selected, vectors=-selected.vectors),
        "other-words": replace(selected, words=selected.words[::-1]),
    }
    for name, embeddings in models.items():
        (moved / "models" / name).mkdir(parents=True)
        embeddings.save(moved / "models" / name / "vectors.parquet")
    save_leaderboard(moved, [(name, "skipgram", score) for score, name in enumerate(models)] + [("best", "cbow", 9)])
    index_results(moved)
    np.testing.assert_array_equal(Searcher(moved).index.unit_vectors, -selected.unit_vectors)


def ask(results, *arguments):
    return CliRunner().invoke(main, ["ask", *arguments, "--results", str(results)])


def test_the_command_prints_json_alone_on_standard_output(results):
    run = ask(results, QUESTION, "--json", "--since", "2016", "--top", "1")
    (answer,) = json.loads(run.stdout)
    assert (answer["id"], answer["pmid"], answer["year"], answer["negated"]) == ("null", 102, 2020, True)
    assert "1 of unknown year" in run.stderr


def test_the_command_prints_text_without_control_characters(results):
    facts = "2020 | human trial | NEGATED OR HARMFUL WORDING | https://pubmed.ncbi.nlm.nih.gov/102/"
    assert facts in " ".join(ask(results, QUESTION).stdout.split())
    assert "Quince [2J jelly" in ask(results, "quince", "jelly").stdout


def test_the_command_says_how_to_build_a_missing_index(tmp_path):
    run = ask(tmp_path, QUESTION)
    assert run.exit_code == 1
    assert "holds no search index" in run.stderr
