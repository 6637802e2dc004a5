"""How a chunk, a run of text between spaces, splits into words."""

import re
import unicodedata
from collections.abc import Container

MARKERS = ("<end>", "<pause>")
SENTENCE_END, PAUSE = range(len(MARKERS))
NUMBER = "<number>"

GREEK = {
    chr(code): unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
    for code in [
        *range(ord("α"), ord("ω") + 1),
        *range(ord("Α"), ord("Ρ") + 1),
        *range(ord("Σ"), ord("Ω") + 1),
    ]
}
_PLAIN = str.maketrans(
    {
        **GREEK,
        **dict.fromkeys("‐‑‒–−", "-"),
        **dict.fromkeys("‘’′ʼ", "'"),
        **dict.fromkeys("\u00ad\u200b\ufeff", ""),
        **dict.fromkeys(map(chr, range(0x300, 0x370)), ""),  # Accents, once NFKD has set them apart.
        "ß": "beta",  # Typed for β far more often than it is meant as German.
    }
)
_TRADEMARKS = str.maketrans(dict.fromkeys("™®©", ""))
_MICRO = re.compile(r"μ(?=(?:g|l|m|mol)\b)", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:i|b|u|em|strong|sub|sup|italic|bold)>")
_STEREO_PREFIX = re.compile(r"\((?:[-+±]|\+/?-|\d*[RSEZ](?:,\d*[RSEZ])*)\)-")
_POSSESSIVE = re.compile(r"(?<=[^\W\d])'s\b")
_UNIT = r"(?:[kmun]?(?:g|l|m|mol)|cm|dl|iu|kcal|kj|kda|kb|bp|ppm|mmhg|min|h|d|day|wk)"
_PLAIN_WORD = re.compile(r"([A-Za-z][A-Za-z0-9]*)(?:\.|([,;:)]+))?")
_PIECE = re.compile(
    rf"""
      (?P<word>{_UNIT}(?:/{_UNIT})+(?![^\W_]) | %)
    | (?P<number>[-+]?\.?\d+(?:[.,:/-]\d+)*+
        (?: (?![^\W_]|'?-[^\W_]|',\d) | (?={_UNIT}(?![^\W_]|-)) | -(?=(?:fold|year|month|week|day|hour)s?\b) ))
    | (?P<name>[^\W_]+(?:(?:'*-|(?<=\d)'*[,.](?=\d)|')[^\W_]+)*)
    | (?P<pause>[^\w\s.'×-]+ | -{{2,}})
    """,
    re.VERBOSE | re.IGNORECASE,
)
# "garlic-derived" is about garlic, whereas "IL-6" and "anti-aging" are single terms.
_MODIFIER = re.compile(
    r"(?<!\banti)(?<!\bnon)(?<!\bpre)(?<!\bpost)(?<!\bco)(?<!\bre)(?<!\bup)(?<!\bdown)(?<!\bover)"
    r"-(?=(?:[a-z]{2,}(?<!e)ed|[a-z]{3,}ing|fed|rich|free|like|(?:in)?dependent|specific|resistant|sensitive"
    r"|deficient|responsive|tolerant|bound|grown|inducible)$)"
)


def split_chunk(chunk: str, acronyms: Container[str] = ()) -> list[str]:
    """Lower-case words, `NUMBER` and the pause marker. Words in `acronyms` keep their capitals."""
    if plain := _PLAIN_WORD.fullmatch(chunk):
        word, punctuation = plain.groups()
        word = word if word in acronyms else word.lower()
        return [word, MARKERS[PAUSE]] if punctuation else [word]
    words = []
    for piece in _PIECE.finditer(_plain(chunk)):
        text = piece.group()
        match piece.lastgroup:
            case "number":
                # A lone digit is often part of a name, as in "type 2 diabetes" and "omega 3".
                words.append(text if len(text) == 1 else NUMBER)
            case "pause":
                words.append(MARKERS[PAUSE])
            case _:
                words += [text] if text in acronyms else _MODIFIER.split(text.lower())
    return words


def split_words(text: str) -> list[str]:
    return [word for chunk in text.split() for word in split_chunk(chunk)]


def _plain(chunk: str) -> str:
    if not chunk.isascii():
        chunk = unicodedata.normalize("NFKD", chunk.translate(_TRADEMARKS))
        chunk = _MICRO.sub("u", chunk).translate(_PLAIN)
    return _POSSESSIVE.sub("", _STEREO_PREFIX.sub("", _MARKUP.sub("", chunk)))
