import shutil

import pytest

from study import ROOT, grid_entry, planned_jobs, snakemake, write_study


@pytest.fixture
def finished(study, tmp_path):
    return shutil.copytree(study, tmp_path / "study")


def test_a_second_run_does_nothing(study):
    assert planned_jobs(study) == {}


def test_a_dry_run_lists_the_whole_dag(study, tmp_path):
    write_study(tmp_path)
    planned = planned_jobs(tmp_path)
    logs = list((study / "results/logs").rglob("*.log"))
    assert sum(planned.values()) == len(logs) + planned["all"]
    assert not (tmp_path / "results").exists()


def test_a_new_grid_value_trains_only_the_new_model(finished):
    write_study(finished, embeddings={"grid": [grid_entry(vector_size=[32, 16])]})
    planned = planned_jobs(finished, "evaluate")
    assert planned == {
        "train_model": 1,
        "score_model": 1,
        "rank_models": 1,
        "export_selected": 1,
        "evaluate": 1,
    }


def test_swapping_two_settings_reruns_their_stage(finished):
    write_study(finished, phrases={"passes": 2, "min_count": 10})
    assert planned_jobs(finished, "phrases") == {}
    write_study(finished, phrases={"passes": 3, "min_count": 2})
    assert planned_jobs(finished, "phrases") == {"learn_phrases": 1, "phrases": 1}


def test_an_edit_to_the_tokeniser_reruns_what_depends_on_it(tmp_path):
    root, folder = tmp_path / "project", tmp_path / "study"
    for name in ("rules", "scripts", "envs", "profiles"):
        shutil.copytree(ROOT / name, root / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy2(ROOT / name, root)
    write_study(folder)
    snakemake(folder, "phrases", root=root)
    with (root / "scripts/veg2vec/text/sentences.py").open("a") as module:
        module.write("# An edit.\n")
    assert planned_jobs(folder, "phrases", root=root).keys() == {
        "tokenize_shard",
        "merge_tokens",
        "learn_phrases",
        "phrases",
    }
