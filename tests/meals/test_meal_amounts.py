import pytest

from veg2vec.meals.coder import MealCoder
from veg2vec.usda.formats import read_database


@pytest.fixture(scope="module")
def matcher(sr_folder):
    return MealCoder.untrained(read_database(sr_folder))


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("200 g rice", [200]),
        ("200g of rice", [200]),
        ("Rice, cooked, 200 g", [200]),
        ("chicken breast, grilled (150 g)", [150]),
        ("bread (rye) 50 g, 100 g rice", [50, 100]),
        ("0,25 kg rice", [250]),
        ("1,000 g rice", [1000]),
        ("two hundred and fifty grams of rice", [250]),
        ("twenty five grams of almonds", [25]),
        ("4 oz. chicken", [113.4]),
        ("1 lb 4 oz chicken", [567]),
        ("a quarter pound of chicken", [113.4]),
        ("1/2 cup of rice", [79]),
        ("½ cup rice", [79]),
        (".5 cups rice", [79]),
        ("1½ cups rice", [237]),
        ("1 1/2 cups of rice", [237]),
        ("1-1/2 cups of rice", [237]),
        ("half a cup of rice", [79]),
        ("a half cup of rice", [79]),
        ("three quarters of a cup of rice", [118.5]),
        ("one and a half cups of rice", [237]),
        ("a cup and a half of rice", [237]),
        ("2 tbsp rice", [19.75]),
        ("250 ml of milk", [257.8]),
        ("8 fl oz milk", [244]),
        ("two 8 oz glasses of milk", [453.6]),
        ("2 (8 oz) glasses of milk", [453.6]),
        ("2 x 100 g chicken", [200]),
        ("a cup of broccoli", [156]),
        ("a cup of sliced banana", [150]),
        ("two slices of rye bread", [64]),
        ("2 thin slices of rye bread", [50]),
        ("2 rye bread slices", [64]),
        ("a large apple", [220]),
        ("a dozen almonds", [14.4]),
        ("20 grapes", [100]),
        ("2 cloves of garlic", [6]),
        ("a chicken breast", [172]),
        ("2 eggs (120 g)", [120]),
        ("2 eggs (60 g each)", [120]),
        ("rice: 200 g, chicken 150g, milk (1 cup)", [200, 150, 244]),
        ("rice 200 g chicken 150 g", [200, 150]),
        ("200 g rice 150 g chicken", [200, 150]),
        ("100 g rice, 2 tbsp butter", [100, 28]),
        ("100 g rice and 1/2 cup milk", [100, 122]),
    ],
)
def test_stated_amounts(matcher, text, grams):
    foods = matcher.code([text])
    assert foods["grams"].tolist() == pytest.approx(grams, rel=0.002)
    assert not foods["assumed"].any()


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("rice", 158),
        ("almonds", 28.35),
        ("salt", 6),
        ("coffee", 236.8),
        ("chicken", 85),
        ("1999 apples", 180),
        ("80 chicken", 85),
        ("1/4-1/2 cup rice", 59.25),
        ("an apple", 180),
        ("half an apple", 90),
        ("apples x2", 360),
        ("2-3 eggs", 125),
        ("a few grapes", 15),
        ("a bowl of rice", 237),
        ("a glass of milk", 244.4),
        ("8:30 apple", 180),
        ("at 8 coffee", 236.8),
        ("2024-03-12 apple", 180),
        ("3. apple", 180),
        ("3.25% milk", 244),
    ],
)
def test_assumed_amounts_are_marked(matcher, text, grams):
    (food,) = matcher.code([text]).itertuples()
    assert food.grams == pytest.approx(grams, rel=0.002)
    assert food.assumed


def test_milk_in_coffee_is_a_splash(matcher):
    assert matcher.code(["coffee with milk"])["grams"].round().tolist() == [237, 31]
