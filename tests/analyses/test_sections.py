"""Every analysis, through to its part of the report."""

import numpy as np
import pandas as pd
import pytest

from planted_foods import write_results
from veg2vec.analyses.maps import map_foods
from veg2vec.analyses.molecules import rank_molecules
from veg2vec.analyses.neighbours import find_neighbours
from veg2vec.analyses.probes import probe_vectors
from veg2vec.analyses.tables import COLUMNS, save_tables
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.config.lexicon import LexiconConfig
from veg2vec.lexicon.compile import compile_lexicon
from veg2vec.lexicon.sources import table_paths
from veg2vec.report.blocks import Chart, Table
from veg2vec.report.sections import analyses, molecules


def analyse(results):
    paths = {name: results / f"analyses/{name}.parquet" for name in COLUMNS}
    for analysis in (map_foods, find_neighbours, rank_molecules, probe_vectors):
        save_tables(analysis(results, AnalysesConfig(permutations=99)), paths)
    return analyses.build(results), molecules.build(results)


def shown(*sections):
    return {block.name: block for part in sections for block in part.blocks if isinstance(block, Table | Chart)}


def test_the_lexicon_alone_fills_every_part(plain_results):
    foods, compounds = analyse(plain_results)
    blocks = shown(foods, compounds)
    expected = {
        "food_map_common",
        "food_map_scientific",
        "food_map_amounts",
        "map_tests",
        "probes",
        "effects",
    }
    assert expected | {"closest_foods_1", "molecules_commonest", "molecules_closest"} <= blocks.keys()
    assert foods.findings[0].startswith("Foods cluster by food group: 100%")
    beaten, _, unbeaten = foods.findings[1].partition("does not clearly beat")
    assert ("food group" in beaten, "alkalinity" in unbeaten) == (True, True)
    assert "model-compiled compound count" in blocks["food_map_common"].caption
    assert "✓" not in blocks["molecules_commonest"].frame.to_csv()


def test_a_published_table_brings_known_foods_and_the_matches(referenced_results):
    _, compounds = analyse(referenced_results)
    blocks = shown(compounds)
    assert "pea✓\N{NO-BREAK SPACE}(4)" in blocks["molecules_commonest"].frame.to_csv()
    assert "matches" in blocks
    assert compounds.findings[0].startswith("Checked against HyperFoods")


@pytest.mark.parametrize(
    "words",
    [
        ["cell"],
        ["celery"],
        ["quercetin", "anticancer"],
        ["celery", "quercetin", "anticancer"],
        ["celery", "apple", "pear", "pea", "rutin", "antacid"],
    ],
)
def test_a_tiny_vocabulary_gives_short_tables_with_the_usual_columns(tmp_path, lexicon, words):
    vectors = dict(zip(words, np.random.default_rng(0).normal(size=(len(words), 4)), strict=True))
    write_results(tmp_path, lexicon, [" and ".join(words)], vectors, dict.fromkeys(words, 5))
    foods, _ = analyse(tmp_path)
    assert foods.findings == []
    for name, columns in COLUMNS.items():
        assert pd.read_parquet(tmp_path / f"analyses/{name}.parquet").dtypes.astype(str).to_dict() == columns


@pytest.mark.parametrize("kinds", [["foods", "compounds"], ["effects"]])
def test_a_lexicon_of_bare_names_from_another_field_is_enough(tmp_path, kinds):
    names = {kind: [f"{kind}{letter}x" for letter in "abcdefghijklmnopqrstuv"] for kind in kinds}
    for kind, listed in names.items():
        pd.DataFrame({"name": listed}).to_csv(tmp_path / f"{kind}.csv", index=False)
    config = LexiconConfig(builtin=False, **{kind: str(tmp_path / f"{kind}.csv") for kind in kinds})
    words = [name for listed in names.values() for name in listed]
    vectors = dict(zip(words, np.random.default_rng(0).normal(size=(len(words), 4)), strict=True))
    write_results(tmp_path, compile_lexicon(table_paths(config)), words, vectors, dict.fromkeys(words, 50))
    blocks = shown(*analyse(tmp_path))
    assert ("food_map_common" in blocks) == ("molecule_foods" in blocks) == ("foods" in kinds)
