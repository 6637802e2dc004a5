"""Two ways to remove an association, and a test of what they leave behind."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.linalg import orth
from sklearn.cluster import KMeans

from veg2vec.arrays import Bools, Float32s, Int32s, Int64s
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.relevance.labels import lots
from veg2vec.text.stored import TokenBatch, with_rows
from veg2vec.text.tokenized import TokenizedText

FEWEST_PAIRS = 2
COMMON_WORDS = 20_000
EXTREME_WORDS = 500


def axis_direction(embeddings: Embeddings, pairs: pd.DataFrame) -> Float32s:
    """The first principal component of the pairs, each centred on its midpoint (Bolukbasi et al. 2016)."""
    first, second = (
        embeddings.unit_vectors[[embeddings.index[word] for word in pairs[side]]] for side in ("first", "second")
    )
    differences = first - second
    direction = np.linalg.svd(differences, full_matrices=False).Vh[0]
    return np.asarray(direction if differences.sum(axis=0) @ direction >= 0 else -direction)


def project_out(embeddings: Embeddings, directions: Float32s) -> Embeddings:
    """Remove from every word its part in the span of `directions`, which are rows."""
    basis = orth(directions.T)
    return replace(embeddings, vectors=embeddings.vectors - embeddings.vectors @ basis @ basis.T)


def extreme_words(embeddings: Embeddings, direction: Float32s, candidates: Int64s) -> list[str]:
    """As many common words from one end of the direction as from the other, in that order."""
    candidates = candidates[:COMMON_WORDS]
    ranked = candidates[np.argsort(embeddings.unit_vectors[candidates] @ direction, kind="stable")]
    each = min(EXTREME_WORDS, len(ranked) // 4)
    return [embeddings.words[row] for row in (*ranked[:each], *ranked[len(ranked) - each :])]


def cluster_accuracy(embeddings: Embeddings, words: list[str]) -> float:
    """How well k-means finds the two halves of `words` again, from 0.5 to 1 (Gonen and Goldberg 2019)."""
    vectors = unit_rows(embeddings.vectors[[embeddings.index[word] for word in words]])
    clusters = KMeans(2, n_init=10, random_state=0).fit_predict(vectors)
    agreement = float(np.mean(clusters == (np.arange(len(words)) >= len(words) // 2)))
    return max(agreement, 1 - agreement)


def counterfactual_text(text: TokenizedText, pairs: pd.DataFrame) -> TokenizedText:
    """Swap each axis's pairs in a random half of the documents, inside learned phrases too.

    Lexicon names stay as they are: Chinese cabbage has no French counterpart.
    """
    for axis, axis_pairs in pairs.groupby("axis"):
        forward = dict(zip(axis_pairs["first"], axis_pairs["second"], strict=True))
        swaps = forward | {second: first for first, second in forward.items()}
        index = dict(text.index)
        others = (_swapped(word, swaps, word in text.concepts) for word in text.words)
        swapped = np.array([index.setdefault(word, len(index)) for word in others], np.int32)
        text = text.rewritten(_swapped_in(text, lots(text.ids, f"swap {axis}") < 0.5, swapped), list(index))
    return text.renumbered()


def _swapped_in(text: TokenizedText, chosen: Bools, swapped: Int32s) -> Iterator[TokenBatch]:
    for rows, (tokens, offsets) in with_rows(text.token_batches()):
        yield TokenBatch(np.where(np.repeat(chosen[rows], np.diff(offsets)), swapped[tokens], tokens), offsets)


def _swapped(word: str, swaps: dict[str, str], is_name: bool) -> str:
    if word in swaps or is_name:
        return swaps.get(word, word)
    return "_".join(swaps.get(part, part) for part in word.split("_"))
