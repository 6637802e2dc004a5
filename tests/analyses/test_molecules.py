import pandas as pd
import pytest

from planted_foods import SOURCES
from veg2vec.analyses.molecules import rank_molecules, score_rankings
from veg2vec.config.analyses import AnalysesConfig

CONFIG = AnalysesConfig(molecules="Apigenin", top=12, molecule_count=2)


@pytest.fixture(scope="module")
def plain(plain_results):
    return rank_molecules(plain_results, CONFIG)


@pytest.fixture(scope="module")
def referenced(referenced_results):
    return rank_molecules(referenced_results, CONFIG)


@pytest.mark.parametrize(("molecule", "group"), SOURCES.items())
def test_a_molecule_s_foods_are_those_planted(referenced, lexicon, molecule, group):
    foods = referenced["molecule_foods"].query("molecule == @molecule and rank <= 11")
    assert set(lexicon.concepts.set_index("concept").loc[foods["food"], "group"]) == {group}


def test_a_food_never_named_with_the_molecule_is_found_through_its_neighbours(referenced):
    soybean = referenced["molecule_foods"].query("molecule == 'genistein' and food == 'soybean'").iloc[0]
    assert soybean[["co_mentions", "known"]].tolist() == [0, True]


def test_reference_tables_have_no_part_in_the_ranking(plain, referenced):
    columns = ["molecule", "rank", "food", "score"]
    shared = referenced["molecule_foods"].query("molecule != 'progesterone'").reset_index(drop=True)
    pd.testing.assert_frame_equal(shared[columns], plain["molecule_foods"][columns])


def test_the_lexicon_s_compounds_are_never_called_known(plain):
    assert plain["molecule_foods"]["model_compiled"].any()
    assert not plain["molecule_foods"]["known"].any()
    assert plain["molecules"]["precision"].isna().all()


def test_precision_is_set_beside_popularity_s(referenced):
    closest = referenced["molecules"].query("chosen_as == 'closest'").set_index("molecule")
    assert set(closest.index) == {"quercetin", "thymol"}
    assert closest.loc["thymol", ["precision", "co_occurring", "known_foods"]].tolist() == [1, 11, 12]
    assert closest.loc["thymol", "popularity_precision"] < 0.5


def test_mean_average_precision_covers_only_the_table_s_foods_and_common_molecules():
    scores = pd.DataFrame([[9, 7, 6, 5, 4, 3, 2]] * 2, index=["common", "scarce"], columns=list("xabcdef"))
    contents = pd.DataFrame({"food": list("acdefb"), "molecule": ["common"] * 5 + ["scarce"], "source": "table"})
    (row,) = score_rankings({"veg2vec": scores}, contents)
    assert (row["foods"], row["molecules"]) == (6, 1)
    assert row["mean_average_precision"] == pytest.approx((1 + 2 / 3 + 3 / 4 + 4 / 5 + 5 / 6) / 5)
