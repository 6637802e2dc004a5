"""The English of food diaries: spellings, numbers, measures and the words between foods.

The lists are model-compiled, and hold words in the normal form of `words.normalise`.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from spellchecker import SpellChecker

_EVERYDAY_FREQUENCY = 4000
_NUMERAL = re.compile(r"\d+(?:[.,/]\d+)?|\.\d+")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> dict[str, str]:
    return {left: right for left, _, right in (pair.partition("=") for pair in text.split())}


def _values(text: str) -> dict[str, float]:
    return {word: float(value) for word, value in _pairs(text).items()}


SPELLINGS = {"\n": ";", "\u2022": ";", "\u2013": "-", "\u2014": "-", "&": "and", "+": "and"} | _pairs(
    """
    this=this was=was has=has does=does always=always yes=yes swiss=swiss molasses=molasses
    quiches=quiche brioches=brioche chilies=chili chillies=chili chilli=chili chile=chili
    didnt=not dont=not havent=not never=not w=with
    aubergine=eggplant courgette=zucchini beetroot=beet rocket=arugula prawn=shrimp swede=rutabaga
    yoghurt=yogurt omelette=omelet donut=doughnut catsup=ketchup mayo=mayonnaise bbq=barbecue
    porridge=oatmeal wholemeal=wholewheat skimmed=skim veggy=vegetable veg=vegetable houmous=hummus
    kiwi=kiwifruit portobello=portabella portabello=portabella decaf=decaffeinated whisky=whiskey
    tinned=canned tin=can flavoured=flavored fibre=fiber lite=light coke=cola
    half-and-half=halfandhalf half&half=halfandhalf half-n-half=halfandhalf halfnhalf=halfandhalf
    stir-fry=stirfry 7up=sprite 7-up=sprite floweret=floret
    g=gram gm=gram gr=gram gramme=gram kg=kilogram kilo=kilogram mg=milligram oz=ounce ozs=ounce
    lb=pound lbs=pound ml=millilitre mls=millilitre milliliter=millilitre cl=centilitre
    dl=decilitre l=litre liter=litre fl=fluid c=cup tbsp=tablespoon tbs=tablespoon tbl=tablespoon
    tblsp=tablespoon tsp=teaspoon spoonful=spoon cupful=cup bowlful=bowl pc=piece pcs=piece
    """
)

NUMBERS = _values(
    """
    one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10 eleven=11 twelve=12
    thirteen=13 fourteen=14 fifteen=15 sixteen=16 seventeen=17 eighteen=18 nineteen=19 twenty=20 thirty=30
    forty=40 fifty=50 sixty=60 seventy=70 eighty=80 ninety=90
    """
)
MULTIPLIERS = _values("half=0.5 third=0.33333 quarter=0.25 fourth=0.25 eighth=0.125 dozen=12 hundred=100")
VAGUE_NUMBERS = _values("couple=2 few=3 several=3")
GRAMS = _values("gram=1 kilogram=1000 milligram=0.001 ounce=28.3495 pound=453.592")
# US measures. "Fluid" stands for the fluid ounce.
MILLILITRES = _values(
    """
    millilitre=1 centilitre=10 decilitre=100 litre=1000 teaspoon=4.92892 tablespoon=14.7868 fluid=29.5735
    cup=236.588 pint=473.176 quart=946.353 gallon=3785.41
    """
)
# Measures of no fixed size, and things that get counted, for foods that the database has not weighed in them.
USUAL_MILLILITRES = _values(
    """
    pinch=0.3 dash=0.6 sprinkle=5 drizzle=7 splash=30 spoon=15 sip=15 bite=15 dollop=30 shot=44
    handful=60 scoop=118 glass=237 mug=296 bowl=355 plate=355 can=355 bottle=500
    """
)
USUAL_GRAMS = _values(
    """
    slice=28 strip=10 pat=5 cube=8 sprig=1 square=10 chunk=20 clove=3 stalk=40 egg=50 apple=180 pear=180
    banana=120 orange=130 peach=150 plum=65 apricot=35 kiwifruit=70 strawberry=12 cherry=8 grape=5 date=8
    prune=10 olive=4 almond=1.2 cashew=1.5 walnut=4 peanut=1 carrot=60 tomato=120 potato=170 onion=110
    mushroom=18 cooky=15 cracker=4 bagel=100 muffin=110 tortilla=45 pancake=40 sausage=45 shrimp=6
    sandwich=150 burger=150 hamburger=150 cheeseburger=160
    """
)
# In grams, for foods whose first listed measure is seldom a helping, as a cup of gravy or a cracker is not.
USUAL_HELPINGS = _values(
    """
    gravy=60 cream=15 syrup=30 hummus=30 cracker=20 popcorn=25 granola=55 gumdrop=30 cheesecake=125 pie=125 cake=80
    groundturkey=85 cucumber=100 avocado=70 mango=165
    beef=85 roastbeef=55 pork=85 lamb=85 chicken=85 meatball=85 tofu=85 falafel=85 yogurt=170 kefir=240 milkshake=300
    """
)
# Bits of a food that get counted, and yet are also words of names: "3 carrot sticks", "fish sticks".
BIT_GRAMS = _values("floret=12 segment=12 leaf=5 stick=10 round=7")
PIECES = word_set(
    """
    slice piece serving portion helping strip chunk wedge cube square stalk sprig ear head
    bunch link pat package packet pack bag box carton container jar order side
    """
)
SIZES = {"small": 0.7, "little": 0.7, "medium": 1.0, "large": 1.3, "big": 1.3}
EXACT_UNITS = frozenset({*GRAMS, *MILLILITRES})
UNITS = frozenset({*EXACT_UNITS, *USUAL_MILLILITRES, *PIECES})

FILLERS = word_set(
    """
    , . ; : ! ? ( ) / - a an the and or but with of in on at to for from by as into onto over atop
    plus then also too some any more lot bit about around approximately i we he she it they my our
    his her their me this that there which is am are was were be been have has had having eat ate
    eaten eating drank drinking drunk made make making consumed enjoyed got did do will would today
    tonight yesterday morning afternoon evening night later after before afterward along followed
    topped containing consisting using x instead rather than just only very so up out if not no
    without
    """
)
# Food names that are as frequent in English as words such as "table" and "garden".
FAMILIAR_FOODS = word_set(
    """
    apple bacon banana bass bean beef beer bread burger butter cake candy carrot cereal cheese cherry
    chicken chili chip chocolate cocktail coconut coffee corn crab cream curry dip dough
    dressing duck egg fish flour fruit fry garlic gin ginger goose gum ham hamburger hash honey jam
    jelly juice kidney lamb lemon lime liver lobster meat milk mint mushroom mustard noodle nut oil
    olive onion orange pasta peach peanut pepper pie pizza popcorn pork potato pudding pumpkin punch
    rabbit ranch rib rice roast roll rum salad salmon salt sandwich sauce sausage scotch seed shake
    shrimp soda soup soy spaghetti spice squash steak stew strawberry stuffing sugar syrup tea toast
    tomato tuna turkey vanilla vegetable vodka water wheat whiskey wine wing
    """
)
PREPARATIONS = word_set(
    """
    raw cooked uncooked boiled baked fried roasted grilled broiled braised steamed stewed sauteed
    poached scrambled microwaved toasted prepared unprepared frozen canned dried dry dehydrated fresh
    chopped sliced diced shredded mashed peeled drained salted unsalted sweetened unsweetened
    """
)
# Words that tell foods apart, and yet name none.
QUALIFIERS = PREPARATIONS | word_set(
    """
    heated unheated enriched unenriched fortified added reduced low lowfat nonfat fat free light regular
    plain whole white red green yellow black brown blue dark sweet sour hot cold iced mixed ground lean
    boneless skinless flavor flavored style type variety include including ready homemade commercial
    commercially imported solid liquid food product breakfast brunch lunch lunchtime snack dinner supper
    meal dish recipe restaurant original classic crispy creamy chunky natural organic ripe mature immature
    instant dessert seasoned spiced
    """
)


def is_numeral(word: str) -> bool:
    return bool(_NUMERAL.fullmatch(word))


@lru_cache(maxsize=1 << 16)
def is_number(word: str) -> bool:
    """Whether the word counts or multiplies; a percentage describes the food instead."""
    return is_numeral(word) or word in NUMBERS or word in MULTIPLIERS or word in VAGUE_NUMBERS


@lru_cache(maxsize=1 << 16)
def is_content(word: str) -> bool:
    """Whether a food's name can begin or end with the word."""
    return not (word in FILLERS or word in UNITS or word in SIZES or is_number(word))


def is_measured(words: Sequence[str], at: int) -> bool:
    """Whether the word follows something like "a glass of"."""
    return at >= 2 and words[at - 1] == "of" and words[at - 2] in UNITS


def is_everyday(word: str) -> bool:
    """Whether English uses the word so much that it may well not mean a food."""
    return word_frequencies().get(word, 0) >= _EVERYDAY_FREQUENCY


@cache
def word_frequencies() -> dict[str, int]:
    """How often everyday English uses each word, from the subtitle counts of pyspellchecker."""
    return SpellChecker().word_frequency.dictionary
