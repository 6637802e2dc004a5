"""The word2vec format, which gensim's `KeyedVectors` and most other tools read."""

from pathlib import Path

from veg2vec.embeddings import Embeddings


def export_word2vec(embeddings: Embeddings, path: Path) -> None:
    """Write the binary form: `KeyedVectors.load_word2vec_format(path, binary=True)` reads it."""
    vectors = embeddings.vectors.astype("<f4", copy=False)
    with path.open("wb") as file:
        file.write(b"%d %d\n" % vectors.shape)
        rows = zip(embeddings.words, vectors, strict=True)
        file.writelines(b"%b %b\n" % (word.encode(), vector.tobytes()) for word, vector in rows)
