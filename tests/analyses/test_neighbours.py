import pytest

from planted_foods import write_planted_results
from veg2vec.analyses.neighbours import find_neighbours
from veg2vec.config.analyses import AnalysesConfig
from veg2vec.errors import InputError


@pytest.fixture(scope="module")
def tables(plain_results):
    config = AnalysesConfig(
        foods=["Celery", "brocoli", "cell cycle", "broccoli"],
        substitutes_for="Malus domestica",
        local_foods=["Pisum sativum", "pears", "Apple", "moringa"],
        effects=["anti-cancer", "cell cycle"],
        top=20,
    )
    return find_neighbours(plain_results, config)


def test_closest_foods_come_from_the_same_group_under_both_namings(tables, lexicon):
    groups = lexicon.concepts.set_index("concept")["group"]
    celery = tables["closest_foods"].query("query == 'celery' and rank <= 8")
    assert set(groups[celery["food"]]) == {"vegetables"}
    assert set(celery["query_word"]) == {"celery", "apium_graveolens"}
    assert "celery" not in set(celery["food"])


def test_co_mentions_count_abstracts_under_all_names(tables):
    counts = tables["closest_foods"].query("query == 'celery'").groupby("food")["co_mentions"].unique()
    assert counts["tomato"].tolist() == [1]
    assert counts["onion"].tolist() == [0]


def test_a_rare_food_is_flagged_and_takes_no_trusted_food_s_place(tables):
    celery = tables["closest_foods"].query("query == 'celery' and naming == 'common'")
    assert celery.iloc[0][["food", "rare"]].tolist() == ["cardoon", True]
    assert (~celery["rare"]).sum() == 20


def test_substitutes_come_only_from_the_list_and_never_are_the_food_itself(tables):
    ranked = tables["substitutes"].groupby("naming")["word"].agg(list).to_dict()
    assert ranked == {"common": ["pear", "pea"], "scientific": ["pyrus_communis", "pisum_sativum"]}


def test_an_effect_takes_its_best_spelling_but_not_a_rare_one(tables):
    first = tables["effect_foods"].query("effect == 'anticancer' and rank <= 2")
    assert first[["food", "spelling"]].to_numpy().tolist() == [
        ["apple", "anticancer"],
        ["thyme", "anti-tumour"],
    ]
    assert "anti-neoplastic" not in set(tables["effect_foods"]["spelling"])


def test_a_phrase_outside_the_lexicon_gets_neighbours_and_exact_counts(tables):
    foods = tables["effect_foods"].query("effect == 'cell_cycle'").set_index("food")
    assert foods.index[0] == "tomato"
    assert foods.loc[["celery", "tomato"], "co_mentions"].tolist() == [1, 0]


def test_unknown_terms_are_listed_with_the_reason(tables):
    notes = tables["terms"].set_index("asked")["note"]
    assert "not in the model's vocabulary" in notes["brocoli"]
    assert "in the lexicon, but not in the training text" in notes["moringa"]
    assert notes["Celery"] == ""


def test_local_foods_come_from_a_table_as_a_spreadsheet_saves_it(plain_results, tmp_path):
    table = tmp_path / "greens.csv"
    table.write_text("Our greens;\n\nFOOD;Season\nPeas;winter\n;\nThyme;all\n", "utf-8-sig")
    config = AnalysesConfig(substitutes_for="soybean", local_foods_table=str(table))
    assert find_neighbours(plain_results, config)["substitutes"]["food"].tolist() == ["pea", "thyme"] * 2
    table.write_text("food\n")
    with pytest.raises(InputError, match="lists no foods"):
        find_neighbours(plain_results, config)


def test_an_effect_lists_the_food_s_known_molecules_that_foodb_ties_to_it(lexicon, tmp_path):
    foodb = {
        "Food.csv": "id,name,name_scientific,food_group\n1,Apple,Malus pumila,Fruits\n",
        "Compound.csv": "id,name\n1,Rutin\n2,Pectin\n",
        "Content.csv": "food_id,source_id,source_type,standard_content\n1,1,Compound,2\n1,2,Compound,2\n",
        "CompoundsHealthEffect.csv": "orig_compound_name,orig_health_effect_name\nRUTIN,Antitumor\n",
    }
    for name, text in foodb.items():
        (tmp_path / name).write_text(text)
    results = write_planted_results(tmp_path / "results", lexicon, {"foodb": tmp_path})
    linked = find_neighbours(results, AnalysesConfig())["effect_foods"].query("linked_molecules != ''")
    assert linked[["effect", "food", "linked_molecules"]].to_numpy().tolist() == [["anticancer", "apple", "rutin"]]
