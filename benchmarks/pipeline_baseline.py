"""The plain script that the workflow is timed against: scikit-learn, gensim's `Phrases` and its `Word2Vec`."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from gensim.models import Phrases, Word2Vec
from gensim.test.utils import datapath
from gensim.utils import save_as_line_sentence
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from veg2vec.config.embeddings import ModelSpec
from veg2vec.config.phrases import PhrasesConfig

WORD = re.compile(r"\w+(?:-\w+)*")
PHRASE_SETTINGS = {"min_count", "threshold", "scoring", "connector_words"}
MODEL_SETTINGS = {"vector_size", "window", "negative", "sample", "min_count", "alpha", "min_alpha", "seed"}


def time_baseline(
    files: Sequence[Path], labels: Path, keep: int, spec: ModelSpec, cores: int, folder: Path
) -> tuple[dict[str, float], int]:
    """The seconds that each step takes, with one epoch of one model, and the number of words trained on."""
    seconds: dict[str, float] = {}

    @contextmanager
    def timed(step: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        seconds[step] = time.perf_counter() - start

    with timed("read and filter"):
        texts = best_abstracts(files, labels, keep)
    with timed("tokens and phrases"):
        save_as_line_sentence(phrased(texts), corpus := str(folder / "corpus.txt"))
    with timed("vocabulary"):
        model = Word2Vec(sg=1, workers=cores, **spec.model_dump(include=MODEL_SETTINGS))
        model.build_vocab(corpus_file=corpus)
    with timed("epoch"), threadpool_limits(1):
        model.train(corpus_file=corpus, total_words=model.corpus_total_words, epochs=1)
    with timed("analogies"):
        model.wv.evaluate_word_analogies(grammar_questions(folder))
    return seconds, model.corpus_total_words


def best_abstracts(files: Sequence[Path], labels: Path, keep: int) -> list[str]:
    papers = pd.concat(map(pd.read_parquet, files)).drop_duplicates("abstract")
    papers["text"] = papers["title"].fillna("") + " " + papers["abstract"]
    examples = papers.merge(pd.read_csv(labels).query("label != 'doubtful'"), on="pmid")
    classifier = make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=10))
    classifier.fit(examples["text"], examples["label"] == "relevant")
    return papers.assign(score=classifier.decision_function(papers["text"])).nlargest(keep, "score")["text"].tolist()


def phrased(texts: list[str]) -> list[list[str]]:
    config = PhrasesConfig()
    documents = [WORD.findall(text.lower()) for text in texts]
    for _ in range(config.passes):
        phrases = Phrases(documents, **config.model_dump(include=PHRASE_SETTINGS)).freeze()
        documents = [phrases[document] for document in documents]
    return documents


def grammar_questions(folder: Path) -> str:
    """The sections of gensim's file that the workflow's default exam asks too."""
    questions = Path(datapath("questions-words.txt")).read_text()
    (path := folder / "grammar.txt").write_text(questions[questions.index(": gram") :])
    return str(path)
