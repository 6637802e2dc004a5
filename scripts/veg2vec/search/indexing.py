"""Builds the search index from the tokenised corpus and the selected model."""

import logging
from itertools import pairwise
from pathlib import Path

import bm25s
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.sparse import csr_array, vstack

from veg2vec.embeddings import Embeddings
from veg2vec.evaluate.selected import SelectedModel
from veg2vec.mentions import design
from veg2vec.search.bags import count_bags, tfidf_rows
from veg2vec.search.index import Vocabulary, model_fingerprint
from veg2vec.search.sif import Sif
from veg2vec.search.storage import ArrayFolder
from veg2vec.search.terms import CONCEPT_MARK, token_terms
from veg2vec.search.topics import Topics
from veg2vec.text.tokenized import TokenizedText, offsets_of

logger = logging.getLogger(__name__)

# Single letters stay, for "vitamin D" and "T cells".
STOP_WORDS = frozenset({"a", "i", "s", *(word for word in bm25s.stopwords.STOPWORDS_EN_PLUS if len(word) > 1)})
# How much BM25 discounts long texts. How many names an abstract holds says little about its length.
_STEM_LENGTH_WEIGHT, _CONCEPT_LENGTH_WEIGHT = 0.75, 0.3


def build_index(results: Path, folder: Path) -> None:
    model = SelectedModel(results)
    store = ArrayFolder(folder)
    store.save(papers=_papers(results / "corpus/abstracts.parquet"))
    text = model.phraser.apply(TokenizedText.load(results / "text"))
    spelled = token_terms(text, STOP_WORDS)
    distinct = {term for terms in spelled for term in terms}
    stems = sorted(term for term in distinct if not term.startswith(CONCEPT_MARK))
    terms = stems + sorted(distinct.difference(stems))
    vocabulary = Vocabulary({term: column for column, term in enumerate(terms)}, model.index)
    to_terms, to_words = vocabulary.project(text.words, spelled)
    store.save(
        model=np.array([model_fingerprint(model)]),
        terms=pa.table({"term": pa.array(terms, pa.string())}),
        stop_words=np.array(sorted(STOP_WORDS)),
        tokens=text.tokens,
        offsets=text.offsets,
        to_terms=to_terms,
        to_words=to_words,
    )

    tokens = count_bags(text.tokens, text.offsets, len(text.words))
    _index_terms(tokens @ to_terms, len(stems), store)
    words = (tokens @ to_words).sorted_indices()
    embeddings = _choose_vectors(model)
    sif = Sif.fit(embeddings, words)
    store.save(unit_vectors=embeddings.unit_vectors)
    store.save(words=words, sif=sif.embed(words), sif_weights=sif.weights, sif_common=sif.common)
    logger.info("Indexed %d abstracts under %d terms.", len(text), len(terms))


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


def _papers(abstracts: Path) -> pa.Table:
    """Designs are found here, not read from the mentions stage, so that search needs no relevance filter."""
    corpus = pq.ParquetFile(abstracts)
    batches = corpus.iter_batches(10_000, columns=list(design.COLUMNS))
    designs = [name for batch in batches for name in design.study_designs(pa.table(batch))]
    papers = corpus.read(["id", "pmid", "doi", "title", "abstract", "year", "retracted"])
    return papers.append_column("design", pa.array(designs, pa.string()))


def _index_terms(counts: csr_array, stems: int, store: ArrayFolder) -> None:
    abstracts = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log1p((counts.shape[0] - abstracts + 0.5) / (abstracts + 0.5)).astype(np.float32)
    tfidf = tfidf_rows(counts, idf)
    topics = Topics.fit(tfidf)
    store.save(idf=idf, tfidf=tfidf, topic_terms=topics.terms, topic_loadings=topics.loadings)
    fields = _bm25(counts[:, :stems], _STEM_LENGTH_WEIGHT), _bm25(counts[:, stems:], _CONCEPT_LENGTH_WEIGHT)
    store.save(bm25=vstack(fields, format="csr"), is_concept=np.arange(len(idf)) >= stems)


def _bm25(counts: csr_array, length_weight: float) -> csr_array:
    """Terms by abstracts, holding what each term adds to each abstract's score."""
    shape = counts.shape[::-1]
    if not counts.nnz:
        return csr_array(shape, dtype=np.float32)
    # Views of one buffer, since lists of Python integers would take ten times the memory.
    repeated = np.repeat(counts.indices, counts.data.astype(np.int32)).data
    offsets = offsets_of(counts.sum(axis=1).astype(np.int64)).tolist()
    scores = bm25s.BM25(b=length_weight, csc_backend="scipy").build_index_from_ids(
        list(range(counts.shape[1])),
        [repeated[start:end] for start, end in pairwise(offsets)],
        show_progress=False,
    )
    return csr_array((scores["data"], scores["indices"], scores["indptr"]), shape=shape)
