"""A small food database in USDA's SR layout, with invented values, and meal logs about it."""

import random
from pathlib import Path

# id | description | kcal, protein, fat, sugars, sodium | household measures | what loggers call it
_TABLE = """
01001|Butter, salted|720 1 80 0 600|1 pat=5;1 tbsp=14|butter
01002|Butter, without salt|720 1 80 0 10|1 pat=5;1 tbsp=14|unsalted butter
01003|Cheese, cheddar|400 25 33 0 650|1 cup, diced=130;1 oz=28.35;1 slice=28|cheddar
01004|Milk, whole, 3.25% milkfat|60 3 3 5 40|1 cup=244;1 fl oz=30.5|whole milk
01005|Milk, sheep|110 6 7 5 45|1 cup=245|milk
01006|Egg, whole, raw|140 12 10 0 140|1 large=50|egg
01007|Egg, whole, cooked, hard-boiled|155 13 11 1 120|1 large=50|boiled egg
01008|Yogurt, fruit, sweetened|100 4 1 19 60|1 container=170|yogurt
01009|Yogurt, fruit, diet|45 4 0 5 60|1 container=170|yogurt
02001|Salt, table|0 0 0 0 38000|1 tsp=6;1 cup=290|salt
05001|Chicken, breast, cooked, roasted|165 31 4 0 70|0.5 breast=86;3 oz=85|chicken breast
05002|Chicken, breast, raw|120 22 3 0 45|3 oz=85|chicken
06001|Soup, lentil, canned|55 4 1 1 400|1 cup=250|lentil soup
06002|Soup, tomato, canned|35 1 0 4 200|1 cup=245|tomato soup
09001|Apples, raw, with skin|52 0 0 10 1|1 cup, chopped=125;1 large=220;1 medium=180|apple
09002|Pears, raw|57 0 0 10 1|1 cup, slices=140;1 small=150;1 medium=180|pear
09003|Bananas, raw|89 1 0 12 1|1 cup, mashed=225;1 cup, sliced=150;1 medium=120|banana
09004|Grapes, red, raw|69 1 0 15 2|1 cup=150;10 grapes=50|grapes
09005|Orange juice, raw|45 1 0 8 1|1 cup=248|oj
09006|Durian, raw|147 1 5 20 2|1 cup=240|
11001|Broccoli, cooked, boiled|35 2 0 1 40|0.5 cup, chopped=78|broccoli
11002|Onions, raw|40 1 0 4 4|1 medium=110|onion
11003|Garlic, raw|150 6 0 1 17|1 tsp=3;3 cloves=9|garlic
11004|Beans, kidney, cooked|127 9 0 0 2|1 cup=177|kidney beans
12001|Nuts, almonds|580 21 50 4 1|1 cup, whole=143;1 oz=28.35;1 almond=1.2|almonds
14001|Beverages, coffee, brewed|1 0 0 0 2|1 fl oz=29.6|coffee
14002|Beverages, tea, black, brewed|1 0 0 0 3|1 cup=237|tea
15001|Fish, roughy, orange, cooked|105 23 1 0 70|3 oz=85|roughy
18001|Bread, rye|260 9 3 4 600|1 oz=28.35;1 slice, regular=32;1 slice, thin=25|rye bread
18002|Bread, white|265 9 3 5 490|1 slice=29|white bread
19001|Sugars, granulated|390 0 0 100 1|1 tsp=4|sugar
20001|Rice, white, raw|365 7 1 0 5|1 cup=185|rice
20002|Rice, white, cooked|130 3 0 0 1|1 cup=158|cooked rice
21001|Fast foods, hamburger|260 13 10 6 480|1 item=110|hamburger
22001|Macaroni and cheese, canned|80 3 2 1 300|1 cup=244|macaroni and cheese
"""
_FOODS = [line.split("|") for line in _TABLE.strip().splitlines()]
_MINERALS = {"calcium_mg": 10, "iron_mg": 1, "magnesium_mg": 20, "phosphorus_mg": 50, "potassium_mg": 200}


def write_sr(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    descriptions, nutrients, weights = [], [], []
    for food_id, description, values, measures, _ in _FOODS:
        kcal, protein, fat, sugars, sodium = values.split()
        descriptions.append(f"~{food_id}~^~0100~^~{description}~^~~^~~^~~^~Y~^~~^0^~~^^^^")
        minerals = "^".join(map(str, _MINERALS.values()))
        nutrients.append(f"~{food_id}~^~~^50^{kcal}^{protein}^{fat}^1^10^2^{sugars}^{minerals}^{sodium}")
        for number, measure in enumerate(measures.split(";"), 1):
            amount, rest = measure.split(" ", 1)
            label, grams = rest.split("=")
            weights.append(f"~{food_id}~^{number}^{amount}^~{label}~^{grams}^^")
    tables = {"FOOD_DES": descriptions, "ABBREV": nutrients, "WEIGHT": weights, "FD_GROUP": ["~0100~^~Café~"]}
    for name, lines in tables.items():
        (folder / f"{name}.txt").write_text("\r\n".join(lines) + "\r\n", "cp1252")
    return folder


def write_logs(path: Path, count: int, seed: int) -> Path:
    """Like real logs, these call raw rice "rice", and list ids in no order."""
    rng = random.Random(seed)
    lines = ["meal\tndb_nos"]
    for _ in range(count):
        foods = rng.sample([food for food in _FOODS if food[4]], rng.randint(2, 3))
        named = [f"{rng.choice(['a cup of', 'some', '2', 'a bowl of'])} {food[4]}" for food in foods]
        opening = rng.choice(["i had", "today i ate", "for lunch"])
        text = f"{opening} {rng.choice([' , ', ' and ']).join(named)} ."
        lines.append(f"{text}\t{' '.join(sorted(food[0] for food in foods))}")
    path.write_text("\n".join(lines) + "\n")
    return path
