"""Everyday wording, against a database that holds a tempting wrong answer to each."""

import pytest

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.coder import MealCoder
from veg2vec.meals.methods import word_matching
from veg2vec.meals.sifting import Sifter
from veg2vec.meals.words import split_words

DESCRIPTIONS = """
Egg, whole, cooked|Egg, white, dried|Egg, white, raw, fresh|Bacon, cooked|Ham, sliced|Cheese, cheddar|Butter, salted
Ham and cheese loaf|Bread, white, toasted|French toast with butter|Pancakes, plain|Syrups, pancake|Pickles, sour
Pasta with tomato sauce|Tomato sauce|Macaroni and cheese|BIG MAC|Milk, nonfat, skim|Milk, reduced fat|Milk, whole
Soymilk, original|Milk, imitation, non-soy|Oats|Sausage, pork|Sausage, meatless|Lettuce, green leaf|Potato salad
Salad dressing, italian|Apples, raw|Watermelon, raw|Cola, regular|Cola, low calorie, diet
Yogurt, plain|Tofu yogurt|Pizza, cheese topping|Pizza, pepperoni topping|Bread, gluten-free|Peanut butter, smooth
Beer, regular|Malt beverage, includes non-alcoholic beer|Broccoli, raw|Carrots, raw|Fish sticks|Butter, light, stick
Beverages, SPRITE, lemon-lime
"""
PORTIONS = [
    ("Watermelon, raw", "watermelon balls", 12),
    ("Watermelon, raw", "melon", 4000),
    ("Bacon, cooked", "slice", 8),
    ("Broccoli, raw", "stalk", 150),
    ("Carrots, raw", "medium", 60),
    ("Lettuce, green leaf", "leaf", 9),
    ("Fish sticks", "piece", 28),
    ("Butter, salted", "stick", 113),
]


@pytest.mark.parametrize(
    ("text", "located", "foods"),
    [
        ("eggs, 3 slices of bacon", [(0, 6)], ["egg", "bacon"]),
        ("no cheese, extra pickles", [(1, 5)], ["extra pickle"]),
        ("lactose-free milk, diet cola", [(0, 6)], ["lactose free milk", "diet cola"]),
        ("peanut butter and fried fish", [(0, 5)], ["peanut butter", "fried fish"]),
        ("toast with butter", [(0, 3)], ["toast", "butter"]),
        ("pancakes with syrup", [(0, 3)], ["pancake", "syrup"]),
        ("pasta with tomato sauce", [(0, 4)], ["pasta with tomato sauce"]),
        ("ham and cheese sandwich", [(0, 4)], ["ham", "cheese", "sandwich"]),
        ("milk, skim, 2 apples", [(0, 1), (5, 6)], ["milk , skim", "apple"]),
        ("sausage (pork)", [(0, 1), (2, 3)], ["sausage ( pork"]),
        ("ham, cheese", [(0, 1), (2, 3)], ["ham", "cheese"]),
        ("bread, white sugar", [(0, 1)], ["bread"]),
        ("a stick of butter", [(1, 4)], ["butter"]),
        ("diet cola", [(1, 2)], ["diet cola"]),
        ("a salad and an apple", [(4, 5)], ["salad", "apple"]),
        ("a salad with no dressing", [(4, 5)], ["salad"]),
        ("lettuce in a salad", [(0, 1)], ["lettuce"]),
        ("a salad with lettuce", [(3, 4)], ["lettuce"]),
    ],
)
def test_a_taggers_slip_loses_no_food_and_adds_none(database, text, located, foods):
    words = split_words(text)
    named, _ = Sifter(Catalogue(database.foods), frozenset()).sift(words, located)
    assert [" ".join(words[slice(*mention.extent)]) for mention in named] == foods


@pytest.mark.parametrize(
    ("text", "food"),
    [
        ("mac and cheese", "Macaroni and cheese"),
        ("semi-skimmed milk", "Milk, reduced fat"),
        ("Milk (soy)", "Soymilk, original"),
        ("soy milk", "Soymilk, original"),
        ("a vegan sausage", "Sausage, meatless"),
        ("2 egg whites", "Egg, white, raw, fresh"),
        ("7up", "Beverages, SPRITE, lemon-lime"),
        ("a can of 7-Up", "Beverages, SPRITE, lemon-lime"),
    ],
)
def test_everyday_names(code, text, food):
    assert code(text)["description"].tolist() == [food]


@pytest.mark.parametrize(
    ("text", "grams", "portion"),
    [
        ("1/4 watermelon", 1000, "0.25 × melon"),
        ("3 rashers of bacon", 24, "3 × slice"),
        ("2 colas", 473, "2 × cup"),
        ("3 broccoli florets", 36, "3 × floret"),
        ("3 florets of broccoli", 36, "3 × floret"),
        ("broccoli, 3 florets", 36, "3 × floret"),
        ("10 carrot sticks", 100, "10 × stick"),
        ("2 lettuce leaves", 18, "2 × leaf"),
        ("3 fish sticks", 84, "3 × piece"),
        ("a stick of butter", 113, "1 × stick"),
    ],
)
def test_everyday_amounts(code, text, grams, portion):
    (food,) = code(text).itertuples()
    assert (round(food.grams), food.portion) == (grams, portion)


@pytest.mark.parametrize(
    ("text", "foods", "unmatched"),
    [
        ("dairy-free yogurt", ["Tofu yogurt"], []),
        ("yogurt, dairy free", ["Tofu yogurt"], []),
        ("cheese and non-dairy yogurt", ["Cheese, cheddar", "Tofu yogurt"], []),
        ("butter, dairy-free milk", ["Butter, salted", "Soymilk, original"], []),
        ("meat-free sausage", ["Sausage, meatless"], []),
        ("gluten-free toast", ["Bread, gluten-free"], []),
        ("alcohol-free beer", ["Malt beverage, includes non-alcoholic beer"], []),
        ("dairy-free peanut butter", ["Peanut butter, smooth"], []),
        ("pizza, no cheese, and an apple", ["Apples, raw"], ["pizza, no cheese"]),
        ("pizza, no extra cheese", ["Pizza, cheese topping"], []),
        ("pizza instead of cheese", ["Pizza, cheese topping"], []),
        ("vegetable pizza without cheese", [], ["vegetable pizza without cheese"]),
        ("vegan butter", [], ["vegan butter"]),
    ],
)
def test_a_food_never_holds_what_was_excluded(code, text, foods, unmatched):
    coded = code(text)
    assert (coded["description"].tolist(), coded.attrs["unmatched"]) == (foods, unmatched)


def test_a_dish_that_the_database_lacks_is_reported(code):
    foods = code("sushi, 2 samosas and an apple")
    assert (foods["text"].tolist(), foods.attrs["unmatched"]) == (["apple"], ["sushi", "samosas"])


def test_a_food_that_lacks_part_of_the_name_is_questioned(database):
    catalogue = Catalogue(database.foods)
    whole_text = word_matching(catalogue)._replace(locate=lambda meals: [[(0, len(words))] for words in meals])
    coder = MealCoder(whole_text, catalogue, database.portions)
    oat, whole = coder.code(["oat milk", "whole milk"])["question"].fillna("")
    assert (oat.startswith('No food matches all of "oat milk"'), whole) == (True, "")
