import pytest

from veg2vec.config.paths import missing_paths
from veg2vec.config.root import Config, load_config
from veg2vec.config.template import config_template
from veg2vec.errors import InputError


def test_the_template_holds_exactly_the_defaults(tmp_path):
    (tmp_path / "config.yaml").write_text(config_template(), "utf-8")
    assert load_config(tmp_path / "config.yaml") == Config()


@pytest.mark.parametrize(
    "line",
    [
        "  files: []  # list of path",
        "    max_per_query: null  # integer >= 1, or null",
        "  threshold: 0.5  # number > 0 and < 1",
        "  scoring: npmi  # default | npmi",
        "  #   window: 8  # integer >= 1 and <= 200",
    ],
)
def test_the_template_gives_each_settings_allowed_values(line):
    assert line in config_template().splitlines()


def test_every_path_that_leads_nowhere_is_found_with_its_key():
    settings = {
        "sources": {"pubmed": {"email": "me@example.org", "pmids": [31452104, "pmids.txt"]}},
        "lexicon": {"foods": [__file__, "foods.csv"]},
        "meals": {"logs": {"dev": "dev.tsv"}},
        "report": {"title": "No path"},
    }
    assert missing_paths(load_config(overrides=settings)) == {
        "pmids.txt": "sources.pubmed.pmids",
        "foods.csv": "lexicon.foods",
        "dev.tsv": "meals.logs.dev",
    }


def test_mappings_merge_and_lists_are_replaced(tmp_path):
    (tmp_path / "config.yaml").write_text("phrases: {passes: 1, connector_words: [of]}\nlexicon:\n")
    config = load_config(tmp_path / "config.yaml", overrides={"phrases": {"connector_words": ["de"]}})
    assert (config.phrases.passes, config.phrases.connector_words) == (1, ["de"])


def test_commented_out_settings_change_nothing_below_them(tmp_path):
    (tmp_path / "config.yaml").write_text("sources: {files: a.ris, pubmed: {email: me@example.org}}\n")
    study = load_config(tmp_path / "config.yaml")
    for overrides in ({"sources": None}, {"sources": {"pubmed": None}}, {"lexicon": {"foods": None}}):
        assert load_config(tmp_path / "config.yaml", overrides=overrides) == study
    assert load_config(tmp_path / "config.yaml", overrides={"sources": {"pubmed": {"email": None}}}) != study


def test_odd_names_are_text(tmp_path):
    (tmp_path / "config.yaml").write_text("\ufeffsources: {files: [2020, 2020-01-31, ~a.ris]}\r\n", "utf-8")
    assert load_config(tmp_path / "config.yaml").sources.files == ["2020", "2020-01-31", "~a.ris"]


def test_numbers_that_arrive_as_text_are_converted():
    config = load_config(overrides={"embeddings": {"grid": [{"sample": "1e-5", "window": ["5", "10"]}]}})
    assert [(model.sample, model.window) for model in config.embeddings.models.values()] == [
        (1e-5, 5),
        (1e-5, 10),
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"phrase": {}}, "config phrase: unknown key; the nearest valid one is 'phrases'"),
        ({"phrases": {"pases": 1}}, "config phrases.pases: unknown key; the nearest valid one is 'passes'"),
        ({"sources": {"email": "me@example.org"}}, "config sources.email: .* belongs under sources.pubmed$"),
        ({"sources": {"lexicon": {}}}, "config sources.lexicon: .* belongs at the top level"),
        ({"embeddings": {"window": 5}}, "config embeddings.window: .* nearest valid one is 'grid'"),
        ({"sources": "a.ris"}, "config sources: is a heading"),
        ({"meals": {"usda": ""}}, "config meals.usda: is empty"),
        ({"phrases": {"passes": "two"}}, r"config phrases.passes: .*integer.*\(got 'two'\)"),
        ({"phrases": {"scoring": "pmi"}}, "config phrases.scoring: .*'npmi'"),
        ({"phrases": {"threshold": 10}}, "config phrases: .*needs scoring: default"),
        ({"embeddings": {"grid": [{"size": 100}]}}, "config embeddings.grid.0.*'vector_size'"),
        ({"embeddings": {"grid": [{"windw": 5}]}}, "config embeddings.grid.0.windw: .*'window'"),
    ],
)
def test_a_bad_setting_gets_one_line(settings, message):
    with pytest.raises(InputError, match=message) as error:
        load_config(overrides=settings)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("phrases:\n\tpasses: 1\n", "not valid YAML.*line 2"),
        ("sources:\n  files: *.ris\n", "at line 2: .*single quotes"),
        ("sources: {pubmed: {published_to: 2021-02-30}}", "config sources.pubmed.published_to: day"),
        ("- phrases\n", "'key: value'"),
        ("phrases: {passes: 1}\nphrases: {min_count: 2}\n", "line 2: 'phrases' is set twice"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, text, message):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_config(tmp_path / "config.yaml")
