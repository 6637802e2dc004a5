"""Where sentences end."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from veg2vec.arrays import Bools
from veg2vec.text.chunks import Chunks, Texts

_STOP = r"""[.!?]['"’”)\]]*$"""
_ABBREVIATION = (
    r"(?:^|[(\[])(?:(?i:var|cvs?|subsp|ssp|spp?|syn|f|pv|al|e\.g|i\.e|viz|vs|cf|ca|approx|etc|figs?|ref|vol)"
    r"|L|Linn|Lam|Mill|Thunb|Willd|Gaertn|No|no|Dr|Prof|St|Mt|Inc|Ltd|Co|(?:[A-Za-z]\.)+[A-Za-z])\.[)\]]?$"
)
_WHOLE_WORD_AND_STOP = r"^[a-z]{7,}\.$"
_COULD_OPEN = r"""^['"‘“(\[]*(?:[\p{Lu}\d]|\p{Ll}{1,3}-?[\p{Lu}\d]|\p{Greek})"""
_USUAL_OPENER = (
    r"^(?:The|This|These|Those|We|Our|It|Its|They|There|In|To|A|An|Here|However|Moreover|Furthermore|Thus"
    r"|Therefore|Although|Among|After|Results|[A-Z]{4,}:),?$"
)


def sentence_ends(chunks: Chunks) -> Bools:
    """Whether each chunk is the last of its sentence."""
    stops = np.flatnonzero(chunks.matching(_STOP)[chunks.codes[:-1]])
    stop, following = chunks.codes[stops], chunks.codes[stops + 1]
    ends = np.zeros(len(chunks.codes), np.bool_)
    ends[stops] = np.where(
        chunks.matching(_ABBREVIATION)[stop],
        chunks.matching(_USUAL_OPENER)[following],
        chunks.matching(_COULD_OPEN)[following] | chunks.matching(_WHOLE_WORD_AND_STOP)[stop],
    )
    ends[chunks.passage_ends] = True
    return ends


def sentence_texts(texts: Texts, titles: Texts | None = None) -> list[list[str]]:
    """The sentences of each document as written, one for each sentence end among its tokens."""
    chunks = Chunks.split(texts, titles)
    bounds = np.concatenate([[0], np.flatnonzero(sentence_ends(chunks)) + 1])
    grouped = pa.LargeListArray.from_arrays(bounds, chunks.distinct.take(chunks.codes))
    sentences = pc.binary_join(grouped, pa.scalar(" ", pa.large_string())).to_pylist()
    return [sentences[first:last] for first, last in pairwise(np.searchsorted(bounds, chunks.offsets))]
