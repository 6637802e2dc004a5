"""One epoch at mat2vec's settings, against gensim's `corpus_file` mode on equal threads.

gensim is timed on `train` alone. Our time also covers choosing the vocabulary and setting up the matrices.

Usage: python benchmarks/training_speed.py RESULTS [THREADS [MODEL ...]]
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from veg2vec.config.embeddings import ModelSpec
from veg2vec.models.reference import untrained_model, write_corpus_file
from veg2vec.models.training import train
from veg2vec.models.vocabulary import choose_vocabulary
from veg2vec.text.tokenized import TokenizedText, select

ABSTRACTS = 14_000
MAT2VEC = {"vector_size": 200, "window": 8, "negative": 15, "sample": 1e-4, "alpha": 0.01, "epochs": 1}


def native_seconds(text: TokenizedText, spec: ModelSpec) -> float:
    start = time.perf_counter()
    train(text, spec)
    return time.perf_counter() - start


def gensim_seconds(text: TokenizedText, spec: ModelSpec) -> float:
    vocabulary = choose_vocabulary(text, spec.min_count)
    model = untrained_model(vocabulary, spec)
    with TemporaryDirectory() as folder, threadpool_limits(1):
        write_corpus_file(text, vocabulary, spec, path := Path(folder, "corpus.txt"))
        start = time.perf_counter()
        model.train(corpus_file=str(path), total_words=vocabulary.counts.sum(), epochs=1)
        return time.perf_counter() - start


def main(results: Path, threads: str = "2", *models: str) -> None:
    corpus = TokenizedText.load(results / "phrases/all")
    text = select(corpus, np.random.default_rng(0).permutation(len(corpus)) < ABSTRACTS)
    kernels = {library.get("architecture") for library in threadpool_info()} - {None}
    print(f"{choose_vocabulary(text, 5).counts.sum():,} words; {threads} threads; BLAS kernels {kernels}")
    for model in models or ("skipgram", "cbow", "fasttext"):
        spec = ModelSpec(model=model, threads=threads, **MAT2VEC)
        # The median leaves out the first run's compilation.
        ours = np.median([native_seconds(text, spec) for _ in range(3)])
        theirs = gensim_seconds(text, spec)
        print(f"{model}: gensim {theirs:.2f} s, veg2vec {ours:.2f} s: {theirs / ours:.1f}x", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
