"""Coding rules for plain names, as a dietitian's manual has them. They are model-compiled.

Each gives words that the name implies, never an id, so it holds for any database.
"""

from veg2vec.meals.words import split_words

_RULES = """
almond milk: milk almond unsweetened
apple: apple raw with skin
bacon: bacon pork cured cooked
bean: bean kidney mature seeds boiled
beef: beef ground cooked
biscuit: biscuit plain buttermilk baked
bread: bread white
burger: hamburger single patty condiments
butter: butter salted
cabbage: cabbage boiled
cake: cake yellow frosting
cereal: cereal corn flakes
cheese: cheese cheddar
cherry: cherry sweet
chicken: chicken broilers meat roasted
chip: potato chips salted
chocolate: milk chocolate candy
coffee: coffee brewed tap water
black coffee: coffee brewed tap water
cola: cola carbonated soft drink
cookie: cookie chocolate chip
corn: corn sweet yellow boiled
cracker: cracker saltines
cream: cream fluid light coffee table
cucumber: cucumber with peel
diet cola: cola carbonated low calorie aspartame
diet soda: cola carbonated low calorie aspartame
dressing: salad dressing italian
egg: egg whole hard boiled
egg white: white egg raw fresh
egg yolk: yolk egg raw fresh
fish: fish cod atlantic
flour: flour wheat white purpose
fries: potato french fried fast foods vegetable oil
french fries: potato french fried fast foods vegetable oil
grape: grape red green european
green bean: bean snap green boiled
ham: ham sliced
hamburger: hamburger single patty condiments
hot dog: frankfurter beef
ice cream: ice cream vanilla
jam: jam preserves
juice: juice orange
lamb: lamb domestic leg lean roasted
lentil: lentil mature seeds boiled
lettuce: lettuce green leaf
mayonnaise: mayonnaise salad dressing
melon: melon cantaloupe
milk: milk whole 3.25% milkfat
mushroom: mushroom white
noodle: noodle egg
nut: nuts mixed roasted
oatmeal: oats cereals cooked water
oil: oil canola
olive: olive ripe canned
pasta: pasta cooked
pea: pea green boiled
peanut butter: peanut butter smooth
pepper: pepper sweet green
pizza: pizza cheese regular crust
pork: pork loin lean roasted
potato: potato boiled flesh
rice: rice white long grain
salad: lettuce green leaf
salami: salami dry hard pork beef
sandwich: bread white
salmon: salmon atlantic farmed
sausage: sausage pork link patty
soda: cola carbonated soft drink
soup: soup vegetable
soy milk: soymilk original vanilla
soya milk: soymilk original vanilla
spaghetti: pasta cooked
steak: steak beef top sirloin broiled
sugar: sugar granulated
syrup: syrup table blends pancake
taco: taco beef cheese lettuce
tea: tea black brewed hot tap water
toast: bread white toasted
tomato: tomato red ripe
tuna: tuna light canned water drained
turkey: turkey whole meat roasted
water: water tap drinking
wine: wine table
yogurt: yogurt plain whole milk
"""

IMPLIED = {
    tuple(split_words(name)): split_words(implied)
    for name, implied in (rule.split(":") for rule in _RULES.strip().splitlines())
}
"""The first implied word is what the food is, and stands in for the name."""
