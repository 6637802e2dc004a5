"""Which words get a vector."""

from dataclasses import dataclass

import numpy as np

from veg2vec.arrays import Int32s, Int64s
from veg2vec.errors import InputError
from veg2vec.text.tokenized import FIRST_WORD, TokenizedText

NO_ROW = -1


@dataclass(frozen=True)
class Vocabulary:
    """Words by falling count. `tokens` leads from a row to its token in the text, and `rows` back."""

    words: list[str]
    counts: Int64s
    tokens: Int64s
    rows: Int32s

    def __len__(self) -> int:
        return len(self.words)


def choose_vocabulary(text: TokenizedText, min_count: int) -> Vocabulary:
    """The words seen `min_count` times, and the lexicon's names however rare."""
    is_name = np.fromiter(map(text.concepts.__contains__, text.words), bool, len(text.words))
    is_kept = text.counts >= np.where(is_name, 1, min_count)
    is_kept[:FIRST_WORD] = False
    tokens = np.flatnonzero(is_kept)
    if len(tokens) < 2:
        raise InputError(
            f"the training text is too small: fewer than 2 words occur {min_count} times (min_count) "
            f"in its {len(text):,} documents"
        )
    tokens = tokens[np.argsort(-text.counts[tokens], kind="stable")]
    rows = np.full(len(text.words), NO_ROW, np.int32)
    rows[tokens] = np.arange(len(tokens))
    return Vocabulary([text.words[token] for token in tokens.tolist()], text.counts[tokens], tokens, rows)
