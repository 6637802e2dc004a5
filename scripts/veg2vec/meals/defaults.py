"""Coding rules for plain names, as a dietitian's manual has them. They are model-compiled.

Each gives words that the name implies, never an id, so it holds for any database that has such a food.
"""

from veg2vec.meals.words import split_words

_RULES = """
almond milk: milk almond unsweetened
american cheese: cheese american pasteurized process fortified vitamin
apple: apple raw with skin
bacon: bacon pork cured cooked
baked beans: bean baked canned plain
bean: bean kidney mature seeds boiled
bean burger: burger+bean unprepared
beef: beef ground cooked
berry: blueberry raw
biscuit: biscuit plain buttermilk baked
black coffee: coffee brewed tap water
bread: bread white
burger: hamburger single patty condiments
butter: butter salted
cabbage: cabbage boiled
cake: cake yellow frosting
candy: candy hard
cereal: cereal corn flakes
champagne: wine table white
cheese: cheese cheddar
cherry: cherry sweet
chicken: chicken broilers meat roasted
chicken breast: chicken broilers breast meat roasted
chili: chili beans meat con carne
chip: chip potato salted plain
chocolate: milk chocolate candy
chocolate bar: chocolate milk candy
cider: juice+apple
club soda: soda+club+carbonated
coconut water: water coconut beverages ready drink
coffee: coffee brewed tap water
cola: cola carbonated soft drink
cookie: cookie chocolate chip
corn: corn sweet yellow boiled
cracker: cracker saltines
cream: cream fluid light coffee table
creamer: substitute+cream liquid hydrogenated vegetable oil soy protein
creme fraiche: cream+sour cultured
crisp: chip+potato salted plain
cucumber: cucumber with peel
dal: lentil mature seeds boiled
diet cola: cola carbonated low calorie aspartame diet soft drink
diet dr pepper: pepper+type carbonated low calorie aspartame diet
diet soda: cola carbonated low calorie aspartame diet soft drink
dorito: chip+tortilla nacho cheese
doughnut: doughnut yeast leavened glazed
dr pepper: pepper+type carbonated caffeine
dressing: salad dressing italian
egg: egg whole hard boiled
egg white: white egg raw fresh
egg yolk: yolk egg raw fresh
fish: fish cod atlantic
fish finger: fish+sticks
flour: flour wheat white purpose
french fries: potato french fried fast foods vegetable oil
french toast: toast french prepared recipe made low fat milk
fries: potato french fried fast foods vegetable oil
frozen yogurt: yogurt frozen vanilla soft serve
fruit: cocktail+fruit canned juice pack
fruit juice: juice+orange
granola: granola cereals homemade
grape: grape red green european
gravy: gravy beef canned
green bean: bean snap green boiled
gummy bear: gumdrop candy
half and half: half&half cream fluid
ham: ham sliced
hamburger: hamburger single patty condiments
hash brown: potato hash brown frozen pan fried canola oil
hot chocolate: cocoa+hot milk homemade
hot dog: frankfurter beef
ice cream: cream ice vanilla
jacket potato: potato baked flesh skin
jam: jam preserves
jello: gelatin desserts prepared water
juice: juice orange
lager: beer regular
lamb: lamb domestic leg lean roasted
lasagna: lasagna meat sauce frozen prepared
lentil: lentil mature seeds boiled
lettuce: lettuce green leaf
m&m: m&m milk chocolate candies mars snackfood us
marmite: extract+yeast spread
mayonnaise: mayonnaise salad dressing
melon: melon cantaloupe
milk: milk whole 3.25% milkfat
mince: beef+ground cooked
mozzarella: mozzarella cheese whole milk
muffin: muffin blueberry commercially
mushroom: mushroom white
noodle: noodle egg
nut: nuts mixed roasted
nutella: spread+hazelnut chocolate flavored
oatmeal: oats cereals cooked water
oil: oil canola
oj: juice+orange
olive: olive ripe canned
onion ring: ring onion breaded fried fast foods
oreo: cookie+sandwich+chocolate creme filling regular
pancake: pancake plain
pasta: pasta cooked
pb: butter+peanut smooth
pea: pea green boiled
peach: peach yellow raw
peanut: peanut dry roasted
peanut butter: peanut butter smooth
pepper: pepper sweet green
pickle: pickle cucumber dill
pie: pie apple
pita: pita bread white
pizza: pizza cheese regular crust
popcorn: popcorn air popped
pork: pork loin lean roasted
potato: potato boiled flesh
prosecco: wine table white
protein bar: bar protein formulated
rice: rice white long grain
roll: roll dinner plain
salad: lettuce green leaf
salami: salami dry hard pork beef
salmon: salmon atlantic farmed
sandwich: bread white
sausage: sausage pork link patty
seltzer: soda+club+carbonated
soda: cola carbonated soft drink
soup: soup vegetable canned vegetarian
sour cream: cream sour cultured
soy milk: soymilk original vanilla
soya milk: soymilk original vanilla
spaghetti: pasta cooked
sparkling water: soda+club+carbonated
spring roll: roll+egg+chinese
steak: steak beef top sirloin broiled
stew: stew beef
stir fry: vegetable+mixed frozen boiled
string cheese: mozzarella cheese low moisture part skim
sugar: sugar granulated
sweetcorn: corn sweet yellow boiled
swiss: cheese+swiss
syrup: syrup table blends pancake
taco: taco beef cheese lettuce
tamale: tamale corn
tea: tea black brewed hot tap water
toast: bread white toasted
tofu: tofu raw firm calcium sulfate
tomato: tomato red ripe
tortilla: tortilla flour
trail mix: mix+trail regular
tuna: tuna light canned water drained
turkey: turkey whole meat roasted
turkey burger: turkey+ground+patties broiled
vegetable: vegetable mixed frozen boiled
vegetable soup: soup vegetable vegetarian canned
veggie burger: soyburger veggie burgers unprepared
vinaigrette: dressing+vinegar salad oil home recipe
waffle: waffle plain frozen toasted
walnut: walnut english
water: water tap drinking
whey: whey protein powder isolate
wine: wine table
yogurt: yogurt plain whole milk
"""

_PARSED = {
    tuple(split_words(name)): implied for name, implied in (rule.split(": ") for rule in _RULES.strip().splitlines())
}
IMPLIED = {name: split_words(implied.replace("+", " ")) for name, implied in _PARSED.items()}
"""The first implied word is what the food is, and stands in for the name."""
NEEDED = {name: IMPLIED[name][: implied.count("+") + 1] for name, implied in _PARSED.items()}
"""That word and those joined to it by a plus. A rule applies only if some food has them all."""
