"""Resolves "B. oleracea" from a "Brassica oleracea" in the same document."""

import numpy as np
import pyarrow.compute as pc

from veg2vec.arrays import Int32s, Int64s
from veg2vec.text.chunks import Chunks

_OPENING = r"^(?:\W|<i>)*"
_INITIAL = rf"{_OPENING}[A-Z]\.$"
_GENUS = rf"{_OPENING}[A-Z][a-z]{{2,}}$"
_EPITHET = r"^[a-z]{3,}(?:$|\W)"
_LINNAEUS = r"^L\.$"
_BARE_EPITHET = r"^[a-z]{4,}$"


def abbreviated_genera(chunks: Chunks, first_tokens: Int32s) -> tuple[Int64s, Int64s]:
    """The positions of initials, and of the genus that each stands for.

    `first_tokens` holds the first word of each distinct chunk, so that "oleracea" matches "oleracea),".
    """
    codes = chunks.codes
    is_genus, is_epithet = chunks.matching(_GENUS), chunks.matching(_EPITHET)
    initials = np.flatnonzero(chunks.matching(_INITIAL)[codes[:-1]])
    initials = initials[is_epithet[codes[initials + 1]]]
    # In "Allium sativum L. extracts", the initial is an author's and must not match "Leaf extracts".
    is_author = (
        chunks.matching(_LINNAEUS)[codes[initials]]
        & chunks.matching(_BARE_EPITHET)[codes[initials - 1]]
        & is_genus[codes[np.maximum(initials - 2, 0)]]
    )
    initials = initials[~is_author]
    genera = np.flatnonzero(is_genus[codes[:-1]])
    genera = genera[is_epithet[codes[genera + 1]]]
    if not len(initials) or not len(genera):
        return initials[:0], genera[:0]

    capitals = pc.struct_field(pc.extract_regex(chunks.distinct, "(?P<capital>[A-Z])"), "capital")
    letters = np.asarray(capitals.fill_null("").dictionary_encode().indices, np.int64)

    def keys(positions: Int64s) -> Int64s:
        document_and_letter = chunks.documents_at(positions) << 5 | letters[codes[positions]]
        return document_and_letter << 32 | first_tokens[codes[positions + 1]]

    known, first_use = np.unique(keys(genera), return_index=True)
    wanted = keys(initials)
    nearest = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
    found = known[nearest] == wanted
    return initials[found], genera[first_use[nearest[found]]]
