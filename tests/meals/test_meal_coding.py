import pytest
from hypothesis import given
from hypothesis import strategies as st

from veg2vec.errors import InputError
from veg2vec.meals.coder import MealCoder, matched


def ids(coder, text, **options):
    return matched(coder.code([text], **options))["food_id"].tolist()


def test_a_meal_gives_foods_grams_nutrients_and_concepts(coder):
    foods = coder.code(["Lentil soup with two slices of rye bread, then a pear"])
    assert foods["text"].tolist() == ["Lentil soup", "rye bread", "pear"]
    assert foods["food_id"].tolist() == ["06001", "18001", "09002"]
    assert foods["grams"].tolist() == pytest.approx([250, 64, 180])
    assert foods["assumed"].tolist() == [True, False, True]
    assert foods["concept"].tolist() == ["lentil", "rye", "pear"]
    assert foods["energy_kcal"].sum() == pytest.approx(2.5 * 55 + 0.64 * 260 + 1.8 * 57)
    per_100_g = 0.49 * 9 + 0.037 * 50 - 0.021 * 200 - 0.026 * 20 - 0.013 * 10
    assert foods["acid_load_meq"][1] == pytest.approx(0.64 * per_100_g)
    assert set(foods["method"]) == {coder.method}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("APPLE", ["09001"]),
        ("Apples; BANANAS!!! (grapes)", ["09001", "09003", "09004"]),
        ("apple banana pear", ["09001", "09003", "09002"]),
        ("brocolli and chiken breast", ["11001", "05001"]),
        ("a slice of bred", ["18002"]),
        ("macaroni & cheese", ["22001"]),
        ("yoghurt", ["0100"]),
        ("a cheddar sandwich", ["01003", "18002"]),
        ("a cheddar sandwich on rye bread", ["01003", "18001"]),
        ("a cup of durian", ["09006"]),
    ],
)
def test_ordinary_typing_and_unlogged_foods(coder, text, expected):
    found = ids(coder, text)
    assert [food[: len(want)] for food, want in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize(
    "text",
    ["", "  ", "!!!", "12 345", "I felt better after the meeting", "asdf qwer", "the white table", "日本語"],
)
def test_text_with_no_food_gives_no_food(coder, text):
    assert ids(coder, text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("no cheese", []),
        ("a hamburger with no cheese", ["21001"]),
        ("hamburger, no cheese, a pear", ["21001", "09002"]),
        ("a hamburger without cheese, garlic or onions and an apple", ["21001", "09001"]),
        ("hamburger (hold the onions)", ["21001"]),
        ("coffee without sugar", ["14001"]),
        ("tea instead of coffee", ["14002"]),
        ("I didn't eat the apple but I had a pear", ["09002"]),
        ("a cheese-free hamburger", ["21001"]),
        ("no sugar added orange juice", ["09005"]),
        ("butter without salt", ["01002"]),
        ("not only a pear but also an apple", ["09002", "09001"]),
    ],
)
def test_negated_foods_are_not_added(coder, text, expected):
    assert ids(coder, text) == expected


def test_the_form_as_eaten_wins_over_the_logs_label(meal_results):
    coder = MealCoder.load(meal_results)
    text = "a cup of rice, some chicken, some milk and 2 egg"
    assert ids(coder, text, as_eaten=False) == ["20001", "05002", "01005", "01006"]
    assert ids(coder, text) == ["20002", "05001", "01004", "01007"]
    for text in ("100 g of raw rice", "rice, raw", "Rice (uncooked), 50 g", "dry rice"):
        assert ids(coder, text) == ["20001"]


def test_logs_teach_words_that_no_description_has(meal_results):
    assert MealCoder.load(meal_results).code(["i had a cup of oj"])["food_id"].tolist() == ["09005"]


def test_a_question_follows_only_when_likely_foods_differ(meal_results):
    coded = MealCoder.load(meal_results).code(["some yogurt and a banana"], as_eaten=False)
    yogurt, banana = coded["question"].fillna("")
    assert "sweetened" in yogurt
    assert "diet" in yogurt
    assert banana == ""


def test_alternatives_come_best_first(coder):
    (food,) = coder.code(["bread"], top=3).to_dict("records")
    confidences = [food["confidence"], *(other["confidence"] for other in food["alternatives"])]
    assert len(confidences) == 3
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) <= 1.001
    assert food["alternatives"][0]["food_id"] == "18001"


def test_an_unknown_food_is_reported_and_keeps_its_amount(meal_results):
    coded = MealCoder.load(meal_results).code(["i had a cup of kombucha and 2 pear"])
    assert coded["text"].tolist() == ["kombucha", "pear"]
    assert coded["food_id"].isna().tolist() == [True, False]
    assert coded["energy_kcal"].sum() == pytest.approx(2 * 1.8 * 57)


def test_a_meal_codes_the_same_alone_as_among_others(coder):
    meals = ["2 pears", "", "rice and tea"] * 100
    together = coder.code(meals)
    assert together["meal"].tolist()[-3:] == [297, 299, 299]
    assert together["food_id"].tolist()[-2:] == ids(coder, meals[-1])


def test_limits(coder):
    with pytest.raises(InputError, match="longer than 10,000"):
        coder.code(["pear " * 3000])
    with pytest.raises(InputError, match="at least 1"):
        coder.code(["pear"], top=0)


_PIECES = "rice pear raw no or and of a 2 1/2 1/0 0 ½ - ( ) , . x cup g half lb oz free dozen 1,000 ²½½ \u0301"


@given(st.lists(st.sampled_from(_PIECES.split()) | st.text(max_size=3), max_size=14).map(" ".join))
def test_any_text_gives_finite_amounts_of_its_own_words(coder, text):
    for food in matched(coder.code([text])).itertuples():
        assert text[food.start :].startswith(food.text)
        assert 0 <= food.grams < float("inf")
