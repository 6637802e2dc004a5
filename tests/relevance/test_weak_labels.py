import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from veg2vec.config.relevance import BUILTIN_CUES
from veg2vec.errors import InputError
from veg2vec.relevance.counts import count_words
from veg2vec.relevance.weak import gather_evidence, read_cues, weak_labels
from veg2vec.text.tokenized import FIRST_WORD, TokenizedText

CASES = [
    ("Garlic eased hypertension in patients. Garlic was safe.", [], 1),
    ("Quercetin was given, and quercetin was measured.", ["Humans", "DIET"], 1),
    ("Quercetin was given, and quercetin was measured.", [], np.nan),
    ("Transgenic tomato seedlings outgrew the other tomato.", [], 0),
    ("A stent eased hypertension in patients.", ["Humans"], 0),
    ("A herbal tonic eased hypertension in patients.", [], np.nan),
    ("Pigs ate garlic. The diet gave pigs garlic. Serum of pigs and piglets changed.", [], 0),
]


def test_only_clear_cases_get_a_weak_label(lexicon, tokenizer):
    texts, mesh, expected = zip(*CASES, strict=True)
    text = tokenizer.tokenize(list(texts))
    chunks = pa.chunked_array([mesh[:1], mesh[1:]], pa.list_(pa.string()))
    evidence = gather_evidence(text, chunks, lexicon, read_cues(BUILTIN_CUES, lexicon))
    np.testing.assert_array_equal(weak_labels(evidence), expected)


def test_cues_are_spelled_like_the_corpus(lexicon, tmp_path):
    (tmp_path / "cues.csv").write_text("Cue;Field;Sign\nGreen Teas;Text;on_topic\nSoil;MeSH;off_topic\n")
    assert read_cues(tmp_path / "cues.csv", lexicon)["cue"].tolist() == ["green_tea", "soil"]


@pytest.mark.parametrize(
    ("row", "problem"),
    [("two words,text,on_topic", "not a single word"), ("soil,,on_topic", "not text or mesh")],
)
def test_a_cue_that_could_never_match_is_refused(lexicon, tmp_path, row, problem):
    (tmp_path / "cues.csv").write_text(f"cue,field,sign\n{row}\n")
    with pytest.raises(InputError, match=f"line 2.*{problem}"):
        read_cues(tmp_path / "cues.csv", lexicon)


@given(st.lists(st.lists(st.sampled_from("abcde")), min_size=1).filter(any))
def test_counts_match_scikit_learn(documents):
    text = TokenizedText.from_words(documents)
    expected = CountVectorizer(analyzer=list, vocabulary=text.words[FIRST_WORD:]).transform(documents)
    counts = count_words(text, np.arange(FIRST_WORD, len(text.words)))
    np.testing.assert_array_equal(counts.toarray(), expected.toarray())
    assert counts.nnz == expected.nnz
