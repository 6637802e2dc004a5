"""Builds the search index from the tokenised corpus and the selected model, a batch of abstracts at a time."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from bm25s.stopwords import STOPWORDS_EN_PLUS

from veg2vec.embeddings import Embeddings
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.progress import progress
from veg2vec.search.bags import count_bags, tfidf_rows
from veg2vec.search.bm25 import Bm25
from veg2vec.search.index import Vocabulary, model_fingerprint
from veg2vec.search.sif import Sif
from veg2vec.search.storage import ArrayFolder, Spool
from veg2vec.search.terms import CONCEPT_MARK, token_terms
from veg2vec.search.topics import Topics
from veg2vec.text.stored import ROW_GROUP, StoredText, TokenBatch
from veg2vec.text.tokenized import offsets_of

logger = logging.getLogger(__name__)

# Single letters stay, for "vitamin D" and "T cells".
STOP_WORDS = frozenset({"a", "i", "s", *(word for word in STOPWORDS_EN_PLUS if len(word) > 1)})
_PAPER_COLUMNS = ["id", "pmid", "doi", "title", "abstract", "year", "retracted"]


def build_index(results: Path, designs: pa.ChunkedArray, folder: Path) -> None:
    model = SelectedModel(results)
    store = ArrayFolder(folder)
    store.save(model=np.array([model_fingerprint(model)]), stop_words=np.array(sorted(STOP_WORDS)))
    store.save_tables("papers", _papers(results / "corpus/abstracts.parquet", designs))
    batches = _index_vocabulary(StoredText(results / "text"), model, store)
    with TemporaryDirectory(dir=folder) as scratch:
        term_counts, word_counts = Spool(Path(scratch, "terms")), Spool(Path(scratch, "words"))
        _index_tokens(batches, term_counts, word_counts, store)
        _index_terms(term_counts, store)
        _index_words(word_counts, _choose_vectors(model), store, ArrayFolder(Path(scratch)))
    logger.info("Indexed %d abstracts under %d terms.", *term_counts.shape)


def _papers(abstracts: Path, designs: pa.ChunkedArray) -> Iterator[pa.Table]:
    first = 0
    for batch in pq.ParquetFile(abstracts, pre_buffer=False).iter_batches(ROW_GROUP, columns=_PAPER_COLUMNS):
        yield pa.table(batch).append_column("design", designs.slice(first, len(batch)).combine_chunks())
        first += len(batch)


def _index_vocabulary(text: StoredText, model: SelectedModel, store: ArrayFolder) -> Iterator[TokenBatch]:
    """Save what each token counts as, and return the text with the model's phrases joined."""
    tokens, batches = model.phraser.stream(text)
    spelled = token_terms(tokens, text.concepts, STOP_WORDS)
    distinct = {term for terms in spelled for term in terms}
    stems = sorted(term for term in distinct if not term.startswith(CONCEPT_MARK))
    terms = stems + sorted(distinct.difference(stems))
    vocabulary = Vocabulary({term: column for column, term in enumerate(terms)}, model.index)
    to_terms, to_words = vocabulary.project(tokens, spelled)
    store.save(
        terms=pa.table({"term": pa.array(terms, pa.string())}),
        is_concept=np.arange(len(terms)) >= len(stems),
        to_terms=to_terms,
        to_words=to_words,
    )
    return batches


def _index_tokens(batches: Iterable[TokenBatch], term_counts: Spool, word_counts: Spool, store: ArrayFolder) -> None:
    to_terms, to_words = store.sparse("to_terms"), store.sparse("to_words")
    lengths = []
    with store.appending("tokens") as append:
        for batch in progress(batches, "Indexing"):
            append(batch.tokens)
            lengths.append(np.diff(batch.offsets))
            bags = count_bags(*batch, to_terms.shape[0])
            term_counts.append(bags @ to_terms)
            word_counts.append((bags @ to_words).sorted_indices())
    store.save(offsets=offsets_of(np.concatenate(lengths)))


def _index_terms(counts: Spool, store: ArrayFolder) -> None:
    bm25 = Bm25.fit(counts, store.dense("is_concept"))
    store.save(idf=bm25.idf)
    store.save_transposed("bm25", map(bm25.scores, counts), counts.shape[0], bm25.abstracts)
    store.save_stacked("tfidf", (tfidf_rows(batch, bm25.idf) for batch in counts), counts.shape, counts.entries)
    topics = Topics.fit(store.sparse("tfidf"))
    store.save(topic_terms=topics.terms, topic_loadings=topics.loadings)


def _index_words(counts: Spool, embeddings: Embeddings, store: ArrayFolder, scratch: ArrayFolder) -> None:
    store.save_stacked("words", counts, counts.shape, counts.entries)
    plain = Sif.plain(embeddings)
    scratch.save_rows("means", map(plain.embed, counts))
    sif = plain.without_common(scratch.dense("means"))
    store.save_rows("sif", map(sif.embed, counts))
    store.save(unit_vectors=sif.unit_vectors, sif_weights=sif.weights, sif_common=sif.common)


def _choose_vectors(selected: SelectedModel) -> Embeddings:
    """The best skip-gram with the selected model's words. CBOW may win the exam, but it averages badly."""
    leaderboard = pd.read_parquet(selected.results / "evaluation/leaderboard.parquet")
    skipgrams = leaderboard[leaderboard["model"].isin(["skipgram", "fasttext"])]
    for model_id in skipgrams.sort_values("selection_score", ascending=False, kind="stable")["model_id"]:
        embeddings = Embeddings.load(selected.results / "models" / model_id / "vectors.parquet")
        if embeddings.words == selected.words:
            logger.info("Search uses the vectors of %s.", model_id)
            return embeddings
    return selected.embeddings
