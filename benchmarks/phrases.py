"""Phrase detection against gensim's `Phrases`: learn and apply, two passes, one core.

Usage: python benchmarks/phrases.py RESULTS [ABSTRACTS]
"""

import sys
import time
from pathlib import Path

import numpy as np

from veg2vec.config.phrases import PhrasesConfig
from veg2vec.phrases.learning import learn_phrases
from veg2vec.text.tokenized import FIRST_WORD, TokenizedText, select

sys.path.append(str(Path(__file__).parents[1] / "tests/support"))
from gensim_phrases import gensim_phrases, with_underscores


def main(results: Path, abstracts: int = 20_000) -> None:
    corpus = TokenizedText.load(results / "text")
    sample = select(corpus, np.random.default_rng(0).permutation(len(corpus)) < abstracts)
    # gensim knows no markers, numbers or names, so both sides get plain runs of words.
    words = np.array([word.replace("_", "+").strip("<>") + "#" * word.isdigit() for word in sample.words], object)
    runs = np.split(words[sample.tokens], np.flatnonzero(sample.tokens < FIRST_WORD) + 1)
    sentences = [run[:-1].tolist() for run in runs if len(run) > 1]
    config = PhrasesConfig(function_words=True)
    learn_phrases(TokenizedText.from_words(sentences[:50_000]), config)  # Compiles the loops.
    text = TokenizedText.from_words(sentences)

    start = time.perf_counter()
    _, ours = learn_phrases(text, config)
    middle = time.perf_counter()
    theirs = gensim_phrases(sentences, config)
    own_seconds, gensim_seconds = middle - start, time.perf_counter() - middle

    same = [ours.document(row) for row in range(len(ours))] == with_underscores(theirs)
    print(f"{sum(map(len, sentences)):,} words; identical output: {same}")
    print(f"gensim {gensim_seconds:.2f} s, veg2vec {own_seconds:.2f} s: {gensim_seconds / own_seconds:.1f}x")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
