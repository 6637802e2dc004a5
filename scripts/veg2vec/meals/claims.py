"""One word for each claim that meals and descriptions word in many ways: "fat-free", "nonfat", "skim"."""

from veg2vec.meals.spans import Words
from veg2vec.meals.words import split_words

# Model-compiled. Any other "X free" is a claim too.
_WORDINGS = {
    "fat-free": "nonfat, non fat, skim",
    "low-fat": "lowfat, low fat",
    "caffeine-free": "decaffeinated, without caffeine",
    "sugar-free": "sugarless, low calorie, reduced calorie",
    "salt-free": "unsalted, without salt, no salt",
    "low-salt": "low salt, low sodium, lower sodium, less sodium, reduced sodium",
    "skin-free": "skinless, meat only, without skin",
    "dairy-free": "nondairy, non dairy",
    "whole-wheat": "wholewheat, whole wheat",
    "lactose-free": "lactose reduced",
}
_CLAIMS = {tuple(split_words(wording)): claim for claim, listed in _WORDINGS.items() for wording in listed.split(",")}


def fold_claims(words: Words) -> list[str]:
    folded: list[str] = []
    for word in words:
        if folded and (claim := f"{folded[-1]}-free" if word == "free" else _CLAIMS.get((folded[-1], word))):
            folded[-1] = claim
        else:
            folded.append(_CLAIMS.get((word,), word))
    return folded


def is_claim(word: str) -> bool:
    """No word of a text has a hyphen after a letter."""
    return "-" in word[1:]
