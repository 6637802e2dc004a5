"""A conditional random field that marks which words name a food."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryFile

import pycrfsuite

from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.english import FILLERS, QUALIFIERS, UNITS, is_content, is_number, is_numeral
from veg2vec.meals.spans import Extent, Extents, LabelledMeal, Words

_BEGIN, _INSIDE, _OTHER = "B", "I", "O"
_ITERATIONS = 50
_PROBE_BYTES = 2**20
_EDGE = ["^", "^"]


def train_tagger(meals: Sequence[LabelledMeal], catalogue: Catalogue | None, path: Path) -> None:
    """Without a catalogue the tagger sees the words alone, as the published baseline does."""
    trainer = pycrfsuite.Trainer("lbfgs", {"max_iterations": _ITERATIONS, "c2": 1.0}, verbose=False)
    for meal in meals:
        tags = [_OTHER] * len(meal.words)
        for start, end in meal.extents:
            tags[start:end] = [_BEGIN] + [_INSIDE] * (end - start - 1)
        trainer.append(_features(meal.words, catalogue), tags)
    trainer.train(str(path))
    # CRFsuite ignores a failed write. If the disk filled, this one fails too, and says why.
    with TemporaryFile(dir=path.parent) as probe:
        probe.write(bytes(_PROBE_BYTES))


class Tagger:
    """A trained tagger, which needs the catalogue that it was trained with."""

    def __init__(self, path: Path, catalogue: Catalogue | None) -> None:
        self._catalogue = catalogue
        self._crf = pycrfsuite.Tagger()
        self._crf.open(str(path))

    def locate(self, meals: Sequence[Words]) -> Extents:
        return [self._extents(words) for words in meals]

    def _extents(self, words: Words) -> list[Extent]:
        extents: list[Extent] = []
        for position, tag in enumerate(self._crf.tag(_features(words, self._catalogue))):
            if tag == _INSIDE and extents and extents[-1][1] == position:
                extents[-1] = (extents[-1][0], position + 1)
            elif tag != _OTHER:
                extents.append((position, position + 1))
        return extents


def _features(words: Words, catalogue: Catalogue | None) -> list[list[str]]:
    padded = [*_EDGE, *("0" if is_numeral(word) else word for word in words), *_EDGE]
    features = [
        [f"w={c}", f"-1={b}", f"+1={d}", f"-2={a}", f"+2={e}", f"<={b} {c}", f">={c} {d}"]
        for a, b, c, d, e in _windows(padded)
    ]
    if catalogue is not None:
        _add_catalogue_features(features, words, catalogue)
    return features


def _add_catalogue_features(features: list[list[str]], words: Words, catalogue: Catalogue) -> None:
    """What the database says of each word and its neighbours, which carries over to unlogged foods."""
    padded = [*_EDGE, *words, *_EDGE]
    roles = [*_EDGE, *(_role(word, catalogue) for word in words), *_EDGE]
    # Each holds, at a word's position, how the run that begins there appears in descriptions.
    pairs = [
        "p" if pair in catalogue.phrases else "s" if catalogue.share_a_food(*pair) else "-" for pair in pairwise(padded)
    ]
    triples = [
        "p" if run in catalogue.phrases else "s" if catalogue.share_a_food(run[0], run[2]) else "-"
        for run in zip(padded, padded[1:], padded[2:], strict=False)
    ]
    for at, (own, (a, b, c, d, e)) in enumerate(zip(features, _windows(roles), strict=True)):
        own += [
            f"r={c}",
            f"r<={b} {c} {pairs[at + 1]}",
            f"r>={c} {d} {pairs[at + 2]}",
            f"r<<={a} {b} {c} {triples[at]}",
            f"r<>={b} {c} {d} {triples[at + 1]}",
            f"r>>={c} {d} {e} {triples[at + 2]}",
        ]


def _windows(padded: Words) -> "zip[tuple[str, str, str, str, str]]":
    return zip(padded, padded[1:], padded[2:], padded[3:], padded[4:], strict=False)


def _role(word: str, catalogue: Catalogue) -> str:
    if word in catalogue.names:
        return "HEAD" if word in catalogue.heads else "NAME"
    if word in FILLERS:
        return word
    if not is_content(word):
        return "UNIT" if word in UNITS else "NUMBER" if is_number(word) else "SIZE"
    if word in QUALIFIERS:
        return "QUALIFIER"
    return "DESCRIBED" if word in catalogue.foods_with else "UNKNOWN"
