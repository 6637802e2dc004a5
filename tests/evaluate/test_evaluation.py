import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

from veg2vec.config.embeddings import ModelSpec
from veg2vec.embeddings import Embeddings, unit_rows
from veg2vec.errors import InputError
from veg2vec.evaluate.analogy import answered_correctly
from veg2vec.evaluate.effects import hyperparameter_effects
from veg2vec.evaluate.exam import set_exam
from veg2vec.evaluate.leaderboard import rank_models
from veg2vec.evaluate.question_files import TERMS, read_analogies, read_word_pairs
from veg2vec.evaluate.scoring import score_model
from veg2vec.evaluate.taxonomy import taxonomy_tokens


@pytest.fixture(scope="module")
def ranks(lexicon):
    return taxonomy_tokens(lexicon).dropna().drop_duplicates("species", keep=False).head(150)


@pytest.fixture(scope="module")
def exam(lexicon, ranks, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    words = [*np.unique(ranks), "hot", "cold", "warm", "cool"]
    pd.DataFrame({"word": [*words, "tepid"], "count": [9] * len(words) + [4]}).to_parquet(folder / "words")
    (folder / "own.txt").write_text(
        ":heat\nHot cold warm cool\nhot cold tepid cool\nhot warm cool hot\ncold hot cool warm\ncold hot cool cool\n"
    )
    return set_exam(lexicon, folder / "words", 5, analogies=[folder / "own.txt"])


def embeddings(vectors):
    matrix = np.array(list(vectors.values()), np.float32)
    return Embeddings(list(vectors), np.full(len(matrix), 9), matrix, matrix)


@pytest.mark.parametrize(("method", "ask"), [("3cosadd", "most_similar"), ("3cosmul", "most_similar_cosmul")])
def test_answers_agree_with_gensim(method, ask):
    rng = np.random.default_rng(0)
    vectors = unit_rows(rng.normal(size=(5000, 8)).astype(np.float32))
    reference = KeyedVectors(8)
    reference.add_vectors([f"w{row}" for row in range(5000)], vectors)
    given = rng.choice(5000, (60, 3), replace=False)
    tops = [getattr(reference, ask)(positive=[f"w{b}", f"w{c}"], negative=[f"w{a}"], topn=2) for a, b, c in given]
    for place, expected in enumerate([True, False]):
        questions = np.column_stack([given, [int(top[place][0][1:]) for top in tops]])
        assert (answered_correctly(vectors, questions, np.arange(5000), method) == expected).all()


def test_only_well_posed_questions_in_the_corpus_are_asked(exam):
    assert exam.analogies.query("test == 'own'")[TERMS].to_numpy().tolist() == [["hot", "cold", "warm", "cool"]]


def test_taxonomy_questions_have_one_answer_and_halves_share_no_pair(exam):
    sections = exam.analogies.query("test == 'taxonomy'").groupby("section")
    assert len(sections) == 4
    for _, section in sections:
        assert (section.groupby("c")["d"].nunique() == 1).all()
        assert (section[TERMS].nunique(axis=1) == 4).all()
        report, selection = (
            {*zip(half["a"], half["b"], strict=True), *zip(half["c"], half["d"], strict=True)}
            for _, half in section.groupby("half")
        )
        assert report.isdisjoint(selection)


def test_a_missing_word_costs_the_question_and_shows_in_coverage(exam, lexicon, ranks):
    rng = np.random.default_rng(0)
    common = {name: rng.normal(size=64) for name in ranks["common"]}
    species = {row.species: common[row.common] + 0.5 for row in ranks.itertuples()}
    full, partial = (
        score_model(embeddings(common | dict(kept)), exam, lexicon, "3cosadd").set_index(["measure", "half"])
        for kept in (species.items(), list(species.items())[::2])
    )
    assert full.loc[("common-species", "report"), ["score", "coverage"]].tolist() == [1, 1]
    assert full["questions"].equals(partial["questions"])
    row = partial.loc[("common-species", "report")]
    assert row["score"] == row["coverage"] < 0.5
    assert row["score_where_covered"] == 1


def test_the_selection_half_chooses_and_the_report_half_is_shown(tmp_path):
    pd.DataFrame({"seconds": [1.0, 2.0]}).to_parquet(tmp_path / "training")
    for name, scores in {"lucky": [0.2, 0.9], "chosen": [0.6, 0.5]}.items():
        table = pd.DataFrame({"half": ["selection", "report"], "score": scores})
        table.assign(measure="grammar", questions=50, coverage=1.0, headline=True).to_parquet(tmp_path / name)
    models = {"lucky": {"window": 2}, "chosen": {"window": 8}}
    rank_models(models, [tmp_path / name for name in models], [tmp_path / "training"] * 2, tmp_path)
    winner = pd.read_parquet(tmp_path / "leaderboard.parquet").query("selected")
    assert winner[["model_id", "window", "grammar", "train_seconds"]].to_numpy().tolist() == [["chosen", 8, 0.5, 3]]


def test_an_effect_compares_models_that_differ_in_one_setting():
    points = [(2, 5, 1, 0.1), (2, 5, 2, 0.3), (8, 5, 1, 0.5), (9, 7, 1, 0.9)]
    board = pd.DataFrame(
        ModelSpec(window=window, epochs=epochs, seed=seed).model_dump() | {"score": score}
        for window, epochs, seed, score in points
    )
    (effect,) = hyperparameter_effects(board, "score").to_numpy().tolist()
    assert effect == ["window", "2", "8", pytest.approx(0.3), 1, pytest.approx(0.02**0.5)]


@pytest.mark.parametrize(
    "text",
    [
        "tea\tblack tea\t7.5\nfig\tnut\t1\n",
        "\ufeffMy pairs\r\n\r\nWord 1;Word 2;Rating\r\ntea;black tea;7,5\r\n;;\r\nfig;nut;1\r\n",
        ",word1,word2,POS,Score\n0,tea,black tea,N,7.5\n1,oat,rye,N,\n2,fig,nut,N,1\n",
        "tea\tblack tea\t75e-1\noat\trye\tNA\nfig\tnut\t1\n",
        '# rated\n"tea","black tea","7.5"\nfig, nut, 1.0',
    ],
)
def test_word_pairs_as_people_save_them(tmp_path, text):
    (tmp_path / "pairs").write_bytes(text.encode())
    assert read_word_pairs(tmp_path / "pairs").to_numpy().tolist() == [
        ["tea", "black tea", 7.5],
        ["fig", "nut", 1],
    ]


@pytest.mark.parametrize(
    "text",
    [
        ": heat\nhot cold warm cool\n",
        '": heat",,,\nhot,cold,warm,cool\n',
        "Section;Word 1;Word 2;Word 3;Word 4\nheat;hot;cold;warm;cool\n",
    ],
)
def test_analogies_as_people_save_them(tmp_path, text):
    (tmp_path / "questions").write_text(text)
    assert read_analogies(tmp_path / "questions").to_numpy().tolist() == [["heat", "hot", "cold", "warm", "cool"]]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_analogies, ": empty\n", "holds no analogies"),
        (read_analogies, "a b c d\na b c\n", "line 2: expected four terms"),
        (read_word_pairs, "a b 1\na b high\n", "line 2: expected two terms and a rating"),
    ],
)
def test_a_bad_question_file_names_its_fault(tmp_path, read, text, message):
    (tmp_path / "questions").write_text(text)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "questions")
