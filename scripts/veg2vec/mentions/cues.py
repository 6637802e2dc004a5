"""Cue lists: regular expressions separated by ` | `, matched as whole words in any letter case."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veg2vec.arrays import Bools


def has_cue(texts: pa.Array | pa.ChunkedArray, cues: str) -> Bools:
    return np.asarray(pc.match_substring_regex(texts, _pattern(cues)), bool)


def without_cues(texts: pa.Array, cues: str) -> pa.Array:
    return pc.replace_substring_regex(texts, _pattern(cues), "_")


def _pattern(cues: str) -> str:
    return rf"(?i)\b({' '.join(cues.split()).replace(' | ', '|')})\b"
