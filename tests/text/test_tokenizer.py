import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from veg2vec.text import kernels
from veg2vec.text.sentences import sentence_texts
from veg2vec.text.tokenized import TokenizedText, select
from veg2vec.words import SENTENCE_END


def concepts(tokenizer, text):
    tokenized = tokenizer.tokenize([text])
    return {tokenized.concepts[word] for word in tokenized.document(0) if word in tokenized.concepts}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(-)-Epigallocatechin-3-gallate", "epigallocatechin-3-gallate"),
        ("(−)-epigallocatechin-3-gallate,", "epigallocatechin-3-gallate"),
        ("β-carotene, Beta-Carotene and beta carotene", "beta-carotene beta-carotene and beta-carotene"),
        ("IL-6 and NF-κB", "il-6 and nf-kappab"),
        ("omega-3, ω-3 or omega 3", "omega-3 omega-3 or omega-3"),
        ("Citrus × sinensis, Citrus x sinensis, Citrus ×sinensis", "citrus_sinensis " * 3),
        ("10mg/kg or 2.5 µM, 1,200 g, 15%", "<number> mg/kg or <number> um <number> g <number> %"),
        ("1,8-cineole at 10-20 h", "1,8-cineole at <number> h"),
        ("CO₂, CO<sub>2</sub> and CO2", "co2 co2 and co2"),
        ("garlic-derived anti-aging", "garlic derived anti-aging"),
        ("Apples, tomatoes and cherries", "apple tomato and cherry"),
        ("açaí and Alzheimer’s disease", "acai and alzheimer_disease"),
        ("green tea, but green, tea", "green_tea but green tea"),
        ("Brassica oleracea L. var. italica", "brassica_oleracea_var_italica"),
        ("Brassica oleracea grew. (B. oleracea), too", "brassica_oleracea grew brassica_oleracea too"),
        ("E. coli met Escherichia coli", "escherichia coli met escherichia coli"),
        ("Leaf extracts of Allium sativum L. extracts", "leaf extracts of allium_sativum l extracts"),
    ],
)
def test_words(tokenizer, text, words):
    assert tokenizer.tokenize([text]).document(0) == words.split()


def test_an_initial_is_resolved_only_from_its_own_abstract(tokenizer):
    text = tokenizer.tokenize(["Camellia sinensis, C. sinensis", "Citrus sinensis, C. sinensis", "C. sinensis"])
    assert [text.document(row)[-1] for row in range(3)] == [
        "camellia_sinensis",
        "citrus_sinensis",
        "sinensis",
    ]


def test_names_stay_apart_and_share_a_concept(tokenizer):
    text = tokenizer.tokenize(["celery (Apium graveolens)"])
    assert text.document(0) == ["celery", "apium_graveolens"]
    assert set(text.concepts.values()) == {"celery"}


def test_numbered_conditions_stay_apart(tokenizer):
    assert concepts(tokenizer, "type 1 diabetes").isdisjoint(concepts(tokenizer, "type 2 diabetes"))


@pytest.mark.parametrize(
    "text",
    [
        "To date, nothing is known.",
        "The date was recorded.",
        "Methyl orange was degraded.",
        "Cells turned orange.",
        "Bone marrow was sampled.",
        "SAGE libraries gave sage advice.",
        "Soil was treated with lime.",
        "See Fig. 2 for the TEA channel block.",
    ],
)
def test_ambiguous_words_in_other_senses_are_no_foods(tokenizer, text):
    assert concepts(tokenizer, text) == set()


@pytest.mark.parametrize(
    ("text", "food"),
    [
        ("Dates, figs and apples.", "date"),
        ("The date, Phoenix dactylifera, is sweet.", "date"),
        ("Compared to date palm.", "date"),
        ("They drank orange juice.", "orange"),
        ("Sage extract helped.", "sage"),
    ],
)
def test_ambiguous_words_count_with_support(tokenizer, text, food):
    assert food in concepts(tokenizer, text)


def test_a_food_elsewhere_does_not_rescue_a_blocked_phrase(tokenizer):
    assert tokenizer.tokenize(["To date, Phoenix dactylifera is rare."]).document(0)[0] == "to_date"


def test_a_query_takes_the_food_sense(tokenizer):
    assert tokenizer.tokenize(["Dates", "TEA"], assume_food=True).words[2:] == ["date", "tea"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["B. oleracea var. Italica grew, as Lee et al. 2019 saw.", "It died."],
        ["Intake was 2.5 g vs. 3.1 g (e.g. Fig. 2).", "p53 rose.", "β-carotene fell."],
        ["They lacked vitamin C.", "Levels fell."],
        ["We grew Allium sativum L.", "The bulbs were dried."],
        ["Does it work?", "It does."],
    ],
)
def test_sentence_ends(sentences):
    assert sentence_texts([" ".join(sentences)]) == [sentences]


def test_a_title_is_the_first_sentence():
    assert sentence_texts(["Body.", "Alone."], ["No stop", None]) == [["No stop", "Body."], ["Alone."]]


fragments = st.sampled_from(["B.", "Brassica", "oleracea", "date", "to", "tea", "green", ",", ".", "The", " ", "\n"])
documents = st.lists(st.lists(fragments | st.text(max_size=6), max_size=12).map(" ".join), max_size=5)


@given(documents)
def test_a_document_is_tokenised_alike_in_any_company(tokenizer, texts):
    together = tokenizer.tokenize(texts)
    for row, (text, sentences) in enumerate(zip(texts, sentence_texts(texts), strict=True)):
        assert together.document(row) == tokenizer.tokenize([text]).document(0)
        tokens = together.tokens[together.offsets[row] : together.offsets[row + 1]]
        assert np.count_nonzero(tokens == SENTENCE_END) == len(sentences)


def test_compiled_and_interpreted_loops_agree(tokenizer, monkeypatch):
    texts = ["Green tea and bitter melon, to date.", "Black pepper"]
    interpreted = tokenizer.tokenize(texts)
    monkeypatch.setattr(kernels, "COMPILE_FROM_TOKENS", 0)
    assert tokenizer.tokenize(texts).tokens.tolist() == interpreted.tokens.tolist()


def test_text_survives_its_files(tokenizer, tmp_path):
    text = tokenizer.tokenize(["Garlic helps.", "", "Tea too."], ids=["a", "b", "c"])
    text.save(tmp_path)
    loaded = TokenizedText.load(tmp_path)
    assert (loaded.ids, loaded.concepts) == (["a", "b", "c"], {"garlic": "garlic", "tea": "tea"})
    assert [loaded.document(row) for row in range(3)] == [["garlic", "helps"], [], ["tea", "too"]]


def test_a_selection_owes_nothing_to_other_documents(tokenizer):
    alone = tokenizer.tokenize(["b a garlic"])
    selected = select(tokenizer.tokenize(["garlic garlic b z", "b a garlic"]), np.array([False, True]))
    assert (selected.words, selected.tokens.tolist()) == (alone.words, alone.tokens.tolist())
