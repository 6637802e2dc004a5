"""fastText's character n-grams, and the file `subwords.parquet` that gives unseen words a vector."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.arrays import Float32s, Int64s

NGRAMS_PER_GROUP = 512
# Longer tokens are sequences or formulas, whose tails say little.
MAX_CHARACTERS = 100


@dataclass(frozen=True)
class Ngrams:
    """Word `owners[k]` contains `names[ngrams[k]]`. Word `w` has `totals[w]` n-grams, named or not."""

    names: pa.StringArray
    owners: Int64s
    ngrams: Int64s
    totals: Int64s


@dataclass(frozen=True)
class Subwords:
    names: pa.StringArray
    vectors: Float32s

    def save(self, path: Path) -> None:
        # Sorted and in small groups, so that a query reads only a few of them.
        order = pc.sort_indices(self.names).to_numpy()
        values = self.vectors.astype(np.float16)[order]
        vectors = pa.FixedSizeListArray.from_arrays(values.ravel(), values.shape[1])
        pq.write_table(
            pa.table({"ngram": self.names.take(order), "vector": vectors}),
            path,
            row_group_size=NGRAMS_PER_GROUP,
            compression="none",
            use_dictionary=False,
            write_statistics=["ngram"],
        )


def shared_ngrams(words: list[str], min_n: int, max_n: int, limit: int) -> Ngrams:
    """Name the n-grams that occur more than once in the vocabulary: at most `limit`, the commonest first."""
    texts, owners = _all_ngrams(words, min_n, max_n)
    encoded = pc.dictionary_encode(texts)
    ngrams = encoded.indices.to_numpy()
    counts = np.bincount(ngrams)
    chosen = np.argsort(-counts, kind="stable")[: min(limit, np.count_nonzero(counts > 1))]
    places = np.full(len(counts), -1)
    places[chosen] = np.arange(len(chosen))
    is_named = places[ngrams] >= 0
    totals = np.bincount(owners, minlength=len(words))
    return Ngrams(encoded.dictionary.take(chosen), owners[is_named], places[ngrams[is_named]], totals)


def unseen_vector(path: Path, word: str) -> Float32s | None:
    """The mean of a word's known n-grams, or None if the model knows none of them."""
    candidates, _ = _all_ngrams([word], 1, 20)
    file = pq.ParquetFile(path)
    texts = np.array(candidates.to_pylist(), object)
    ranges = (file.metadata.row_group(group).column(0).statistics for group in range(file.num_row_groups))
    groups = [
        group
        for group, bounds in enumerate(ranges)
        if bounds is not None and ((texts >= bounds.min) & (texts <= bounds.max)).any()
    ]
    table = file.read_row_groups(groups)
    vectors = table["vector"].take(pc.index_in(candidates, table["ngram"]).drop_null()).combine_chunks()
    if not len(vectors):
        return None
    return np.asarray(np.reshape(vectors.flatten(), (len(vectors), -1)).mean(axis=0, dtype=np.float32))


def _all_ngrams(words: list[str], min_n: int, max_n: int) -> tuple[pa.StringArray, Int64s]:
    marked = pa.array([f"<{word[:MAX_CHARACTERS]}>" for word in words], pa.string())
    lengths = pc.utf8_length(marked).to_numpy()
    texts, owners = [marked[:0]], [np.zeros(0, np.int64)]
    for n in range(min_n, max_n + 1):
        for start in range(lengths.max() - n + 1):
            owners.append(np.flatnonzero(lengths >= start + n))
            texts.append(pc.utf8_slice_codeunits(marked.take(owners[-1]), start, start + n))
    return pa.concat_arrays(texts), np.concatenate(owners)
