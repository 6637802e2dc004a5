"""What plain names mean, even to a method that has learned a liking for the wrong answer."""

import numpy as np
import pandas as pd
import pytest

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.coder import MealCoder
from veg2vec.meals.methods import word_matching
from veg2vec.meals.spans import Candidates
from veg2vec.usda.database import FoodDatabase
from veg2vec.usda.formats import read_database

DESCRIPTIONS = """
Milk, whole|Milk, nonfat (fat free or skim)|Soymilk, original|Yogurt, plain|Yogurt, plain, skim milk|Syrups, sugar free
Tea, brewed|Tea, brewed, decaffeinated|Cola, caffeine free|Cola, regular|Cola, low calorie|Beer, regular|Orange juice
Soup, lentil with ham|ACME SOUP, Lentil|Soup, vegetable|Cake, yellow|Carrots, raw|Pie, apple|Gravy, beef|Dumplings
Chicken, meat only, roasted|Chicken, meat and skin, roasted|ACME, Grilled Chicken Sandwich|Lettuce, green leaf
Cheese, american, imitation|Cheese, american, pasteurized process|Cheese, cheddar|Syrups, maple|Avocados, raw
Syrups, table blends, pancake, with maple|Potatoes, boiled|Potatoes, baked|Potatoes, french fried|Fish, cod|Bread, white
Bread, white, toasted|Bread, whole-wheat|Cream substitute, liquid|Coffee, instant, with non dairy creamer|Coffee, brewed
Cream, half and half|Focaccia|Pizza, cheese topping|Hamburger|Cheeseburger|Margarine|Butter, salted|Gums, guar|BIG MAC
Peanut butter, smooth|Jellies|Tomatoes, red, ripe|Salad dressing, ranch|Soy sauce|Pasta, cooked|ACME spaghetti dinner
Soup, tuna and corn chowder|ACME SOUP, corn chowder|Soup, onion with cheese|ACME SOUP, Onion|Soup, beef barley
Soup, barley with egg|Pizza, meat and vegetable topping|Burrito with chicken and beans|Burrito with beans, meatless
Chili, no beans|Chili with beans|Soup, tomato|ACME SOUP, Tomato
"""
PORTIONS = [
    ("Gravy, beef", "cup", 233),
    ("Beer, regular", "fl oz", 30),
    ("Beer, regular", "can", 356),
    ("Carrots, raw", "medium", 15),
    ("Dumplings", "cup", 240),
    ("Bread, whole-wheat", "slice", 32),
    ("Pizza, cheese topping", "slice", 107),
    ("Pie, apple", "oz", 28),
    ("Cake, yellow", "piece (2 × 2 in)", 70),
]


@pytest.mark.parametrize(
    ("text", "liked", "meant"),
    [
        ("lactose-free milk", "Milk, nonfat (fat free or skim)", "Milk, whole"),
        ("sugar-free yogurt", "Syrups, sugar free", "Yogurt, plain"),
        ("fat free yogurt", "Yogurt, plain", "Yogurt, plain, skim milk"),
        ("caffeine-free tea", "Cola, caffeine free", "Tea, brewed, decaffeinated"),
        ("skinless chicken", "Chicken, meat and skin, roasted", "Chicken, meat only, roasted"),
        ("wholemeal bread", "Bread, white", "Bread, whole-wheat"),
        ("non-dairy creamer", "Coffee, instant, with non dairy creamer", "Cream substitute, liquid"),
        ("lentil soup", "Soup, lentil with ham", "ACME SOUP, Lentil"),
        ("lentil and ham soup", "ACME SOUP, Lentil", "Soup, lentil with ham"),
        ("corn chowder", "Soup, tuna and corn chowder", "ACME SOUP, corn chowder"),
        ("onion soup", "Soup, onion with cheese", "ACME SOUP, Onion"),
        ("barley soup", "Soup, beef barley", "Soup, barley with egg"),
        ("vegetable pizza", "Pizza, meat and vegetable topping", "Pizza, cheese topping"),
        ("bean burrito", "Burrito with chicken and beans", "Burrito with beans, meatless"),
        ("bean chili", "Chili, no beans", "Chili with beans"),
        ("tomato soup", "ACME SOUP, Tomato", "Soup, tomato"),
        ("acme tomato soup", "ACME SOUP, Tomato", "ACME SOUP, Tomato"),
        ("leftover spaghetti", "ACME spaghetti dinner", "Pasta, cooked"),
        ("grilled chicken", "ACME, Grilled Chicken Sandwich", "Chicken, meat only, roasted"),
        ("carrot cake", "Carrots, raw", "Cake, yellow"),
        ("american cheese", "Cheese, american, imitation", "Cheese, american, pasteurized process"),
        ("maple syrup", "Syrups, table blends, pancake, with maple", "Syrups, maple"),
        ("roast potatoes", "Potatoes, boiled", "Potatoes, baked"),
        ("oat milk", "Milk, whole", "Soymilk, original"),
    ],
)
def test_a_name_means_its_ordinary_food(database, text, liked, meant):
    catalogue, ids = Catalogue(database.foods), database.foods["food_id"]
    chances = np.where(ids == liked, 0.6, np.where(ids == meant, 0.2, 0.2 / len(ids))).astype(np.float32)
    biased = word_matching(catalogue)._replace(
        locate=lambda meals: [[(0, len(words))] for words in meals],
        rank=lambda meals, extents: Candidates(np.arange(len(ids))[None], chances[None]),
    )
    assert MealCoder(biased, catalogue, database.portions).code([text])["description"].tolist() == [meant]


@pytest.mark.parametrize(
    ("text", "foods", "unmatched"),
    [
        ("coffee with half and half", ["Coffee, brewed", "Cream, half and half"], []),
        ("big mac, medium fries", ["BIG MAC", "Potatoes, french fried"], []),
        ("fish and chips", ["Fish, cod", "Potatoes, french fried"], []),
        ("pb&j sandwich", ["Peanut butter, smooth", "Jellies", "Bread, white"], []),
        ("grilled cheese", ["Bread, white", "Cheese, cheddar"], []),
        ("avocado toast", ["Avocados, raw", "Bread, white, toasted"], []),
        ("salad with ranch", ["Lettuce, green leaf", "Salad dressing, ranch"], []),
        ("coke zero and OJ", ["Cola, low calorie", "Orange juice"], []),
        ("tomatoes, guac", ["Tomatoes, red, ripe"], ["guac"]),
        ("a soy latte", [], ["soy latte"]),
    ],
)
def test_no_food_is_lost_or_made_up(code, text, foods, unmatched):
    coded = code(text)
    assert (coded["description"].tolist(), coded.attrs["unmatched"]) == (foods, unmatched)


@pytest.mark.parametrize(
    ("text", "stand_in"),
    [("pizza, no cheese", "Focaccia"), ("cheeseburger without cheese", "Hamburger"), ("vegan butter", "Margarine")],
)
def test_a_stand_in_lacks_what_was_excluded_and_is_questioned(code, text, stand_in):
    (food,) = code(text).itertuples()
    assert (food.text, food.description) == (text, stand_in)
    assert food.question.startswith("No food matches all of")


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("gravy", 60),
        ("a cup of gravy", 233),
        ("2 beers", 712),
        ("carrot", 15),
        ("carrots", 90),
        ("6 dumplings", 180),
        ("a slice of apple pie", 125),
        ("2 pieces of cake", 140),
        ('12" pizza', 107),
        ("a sandwich on whole wheat bread", 64),
    ],
)
def test_helpings_are_what_people_take(code, text, grams):
    assert code(text)["grams"].round().tolist() == [grams]


@pytest.mark.parametrize(
    ("text", "by_rule", "own_entry", "with_it"),
    [
        ("milk", ["Milk, whole"], "Milk, NFS", ["Milk, NFS"]),
        ("grilled cheese", ["Bread, white", "Cheese, cheddar"], "Grilled cheese", ["Grilled cheese"]),
        ("jelly sandwich", ["Jellies", "Bread, white"], "Sandwich, NFS", ["Jellies", "Bread, white"]),
    ],
)
def test_rules_yield_to_a_surveys_own_entries_except_for_a_sandwich(database, code, text, by_rule, own_entry, with_it):
    foods = pd.concat([database.foods, pd.DataFrame({"food_id": ["new"], "description": [own_entry]})])
    survey = FoodDatabase.from_tables(foods.assign(in_surveys=True).reset_index(drop=True), database.portions)
    assert code(text)["description"].tolist() == by_rule
    assert MealCoder.untrained(survey).code([text])["description"].tolist() == with_it


def test_plain_names_in_sr28(real_data):
    meant = {
        "lactose-free milk": "Milk, whole, 3.25% milkfat",
        "non-dairy creamer": "Cream substitute, liquid",
        "pizza, no cheese": "Focaccia",
        "lentil soup": "SMART SOUP, French Lentil",
        "sour cream": "Cream, sour, cultured",
        "diet coke": "Beverages, carbonated, low calorie, cola",
        "oreos": "Cookies, chocolate sandwich",
    }
    found = MealCoder.untrained(read_database(real_data / "reference/usda/sr28")).code(list(meant))["description"]
    assert [food[: len(start)] for food, start in zip(found, meant.values(), strict=True)] == list(meant.values())
