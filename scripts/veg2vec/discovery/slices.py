"""One time slice: its own filter, phrases, vectors and features, from no abstract after the cutoff."""

import logging
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.arrays import Bools, Float64s
from veg2vec.config.discovery import DiscoveryConfig
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.config.relevance import RelevanceConfig
from veg2vec.discovery.candidates import Candidates, find_candidates
from veg2vec.discovery.links import RANKED
from veg2vec.discovery.literature import Literature
from veg2vec.embeddings import Embeddings
from veg2vec.errors import InputError
from veg2vec.lexicon.model import Lexicon
from veg2vec.mentions.index import Mentions
from veg2vec.mentions.papers import years_of
from veg2vec.text.stored import StoredText
from veg2vec.text.tokenized import AnyText, TokenizedText, select

MIN_LINKING_ABSTRACTS = 200

Text = TypeVar("Text", bound=AnyText)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpus(Generic[Text]):
    """The tokenised abstracts, with their rows of `abstracts.parquet` apart from the text."""

    text: Text
    records: pa.Table
    lexicon: Lexicon

    @property
    def years(self) -> Float64s:
        return years_of(self.records)

    def select(self, chosen: Bools) -> "Corpus[TokenizedText]":
        return Corpus(select(self.text, chosen), self.records.filter(chosen), self.lexicon)

    def literature(self) -> Literature:
        return Literature(Mentions.find(self.text), self.years, self.lexicon)


def open_corpus(text: Path, abstracts: Path, lexicon: Path) -> Corpus[StoredText]:
    records = pq.ParquetFile(abstracts, pre_buffer=False).read(["id", "pmid", "mesh", "retracted", "year"])
    return Corpus(StoredText(text), records, Lexicon.load(lexicon))


def keep_until(
    corpus: Corpus[Text], cutoff: int, labels: pd.DataFrame, config: RelevanceConfig
) -> Corpus[TokenizedText]:
    """The abstracts that a filter trained in the cutoff year would have kept."""
    past = corpus.select(corpus.years <= cutoff)
    if _is_thin(past.literature()):
        logger.info("Up to %d, fewer than %d abstracts make a link.", cutoff, MIN_LINKING_ABSTRACTS)
        return past.select(np.zeros(len(past.text), np.bool_))

    from veg2vec.relevance.filtering import filter_abstracts  # Slow to import, so a thin slice skips it.

    run_filter = partial(filter_abstracts, past.text, past.records, labels, past.lexicon)
    try:
        filtered = run_filter(config)
    except InputError:
        logger.warning("Abstracts up to %d are all of one class, so all that name a plant are kept.", cutoff)
        filtered = run_filter(config.model_copy(update={"classifier": False}))
    return past.select(filtered.scores["kept"].to_numpy())


def write_slice(kept: Corpus[TokenizedText], phrases: PhrasesConfig, config: DiscoveryConfig, folder: Path) -> None:
    """A slice that is too thin to learn from gets no vectors and no candidates."""
    literature = kept.literature()
    if _is_thin(literature):
        no_vectors = np.zeros((0, config.vectors.vector_size), np.float32)
        embeddings, candidates = Embeddings([], np.zeros(0, np.int64), no_vectors, no_vectors), Candidates.none()
    else:
        embeddings, candidates = _learn(kept.text, literature, phrases, config)
    pq.write_table(kept.records.select(["id"]), folder / "kept.parquet")
    embeddings.save(folder / "vectors.parquet")
    candidates.save(folder / "candidates.parquet")
    logger.info("The slice has %d candidate links.", len(candidates))


def _is_thin(literature: Literature) -> bool:
    return all(literature.linking_abstracts(link) < MIN_LINKING_ABSTRACTS for link in RANKED)


def _learn(
    text: TokenizedText, literature: Literature, phrases: PhrasesConfig, config: DiscoveryConfig
) -> tuple[Embeddings, Candidates]:
    # Both import Numba, which takes longer than all the work on a thin slice.
    from veg2vec.models.training import train
    from veg2vec.phrases.learning import learn_phrases

    _, text = learn_phrases(text, phrases)
    models = [train(text, config.vectors.spec(seed)) for seed in range(1, config.vectors.seeds + 1)]
    return models[0], find_candidates(literature, text, models, config)
