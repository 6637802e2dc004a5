import os
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner
from gensim.models import KeyedVectors

from study import abstracts, planned_jobs, snakemake, write_study
from veg2vec.cli.main import main


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("corpus/abstracts", "id pmid doi title abstract year journal mesh publication_types retracted"),
        ("relevance/scores", "id pmid score relevant kept"),
        ("selected/vectors", "word count vector output_vector"),
        (
            "evaluation/leaderboard",
            "model_id vector_size window engine train_seconds food_group_purity selected",
        ),
        ("discovery/backtest", "link cutoff method k precision"),
        ("discovery/hypotheses", "subject effect rank probability bridges pmids"),
    ],
)
def test_tables_have_their_documented_columns(study, table, columns):
    assert set(columns.split()) <= set(pd.read_parquet(study / f"results/{table}.parquet"))


def test_gensim_reads_the_export(study):
    exported = KeyedVectors.load_word2vec_format(study / "results/selected/word2vec.bin", binary=True)
    stored = pd.read_parquet(study / "results/selected/vectors.parquet").set_index("word")
    assert exported["garlic"].tolist() == stored.loc["garlic", "vector"].tolist()


def test_snakemakes_own_report_builds(study, tmp_path):
    snakemake(study, "--report", tmp_path / "report.html")
    assert "self-contained page" in (tmp_path / "report.html").read_text("utf-8")


def test_a_bad_config_stops_with_one_line(tmp_path):
    write_study(tmp_path, phrases={"pases": 1})
    lines = [line for line in snakemake(tmp_path, check=False).splitlines() if "pases" in line or "Trace" in line]
    assert lines == ["veg2vec: error: config phrases.pases: unknown key; the nearest valid one is 'passes'"]


def test_a_key_set_twice_in_a_configfile_is_refused(tmp_path):
    (tmp_path / "mine.yaml").write_text("phrases: {passes: 1}\nphrases: {min_count: 5}\n")
    assert "'phrases' is set twice" in snakemake(tmp_path, "--dry-run", "--configfile", "mine.yaml", check=False)


def test_a_tiny_corpus_stops_with_one_line_and_no_output(tmp_path):
    abstracts(3).to_parquet(tmp_path / "abstracts.parquet")
    write_study(tmp_path)
    output = snakemake(tmp_path, "relevance", check=False)
    assert "Traceback" not in output
    assert any(line.startswith("veg2vec: error: ") for line in output.splitlines()[-6:])
    assert not list((tmp_path / "results").glob("relevance/*"))


def test_an_environment_under_a_path_with_a_space_works(tmp_path):
    environment = tmp_path / "my env"
    environment.symlink_to(sys.prefix)
    write_study(tmp_path)
    python = environment / Path(sys.executable).relative_to(sys.prefix)
    snakemake(tmp_path, "results/lexicon/names.parquet", python=python)
    assert "garlic" in set(pd.read_parquet(tmp_path / "results/lexicon/names.parquet")["token"])


def test_a_missing_file_stops_the_targets_that_need_it_with_one_line(study, tmp_path):
    finished = shutil.copytree(study, tmp_path / "study")
    write_study(finished, relevance={"labels": ["abstracts.parquet", "my labels (1).csv"]})
    output = snakemake(finished, check=False)
    assert f"veg2vec: error: config relevance.labels: there is no 'my labels (1).csv' in {finished}\n" in output
    assert "Exception" not in output and "Job stats" not in output
    assert planned_jobs(finished, "corpus") == {}


def test_a_configured_file_may_be_one_that_a_rule_makes(tmp_path):
    write_study(tmp_path, items={"table": "results/corpus/abstracts.parquet"})
    assert {"merge_corpus", "embed_items"} <= planned_jobs(tmp_path, "items").keys()


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("phrases: {passes: 1}".encode("utf-16"), "--configfile mine.yaml -n", "mine.yaml is not UTF-8"),
        (b"phrases:\n\tpasses: 1", "--configfile=mine.yaml corpus", "mine.yaml is not valid YAML, at line 2"),
        (b"# phrases:", "--configfile mine.yaml", "mine.yaml holds no settings"),
        (b"phrases: {passes: 1}", "--configfile mine.yaml corpus", "no file 'corpus'; if that is a target"),
    ],
)
def test_the_command_names_the_fault_of_a_configfile(tmp_path, monkeypatch, content, arguments, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execv", lambda *_: None)
    (tmp_path / "mine.yaml").write_bytes(content)
    (line,) = CliRunner().invoke(main, f"run {arguments}").output.splitlines()
    assert message in line
