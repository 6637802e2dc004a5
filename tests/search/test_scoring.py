import numpy as np
import pandas as pd
import pytest

from veg2vec.config.search import SearchConfig
from veg2vec.errors import InputError
from veg2vec.report.blocks import Note, Table
from veg2vec.report.sections.search import build
from veg2vec.search.answers import write_answers
from veg2vec.search.duplicates import write_duplicates
from veg2vec.search.evaluation import evaluate, write_evaluation
from veg2vec.search.judgements import read_judgements, read_queries


def written(folder, text, name="file.txt"):
    (folder / name).write_bytes(text.encode())
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff{"_id": "1", "text": "tea & sleep"}\r\n\r\n{"_id": 2, "text": "figs"}',
        '<?xml version="1.0"?><topics><topic number="1"><query>tea</query><question>tea &amp;\n sleep'
        '</question></topic><topic number="2"><query>figs</query></topic></topics>',
        "<top>\n<num> Number: 1\n<title> tea & sleep\n<desc> More\n</top>\n<top><num>2</num><title>figs</title></top>",
        "My questions\nID;Question\n1;tea & sleep\n\n2;figs\n",
        "1\ttea & sleep\n2\tfigs\n",
    ],
    ids=["beir", "trec-xml", "trec-sgml", "table", "headless"],
)
def test_queries_read_alike_in_every_format(tmp_path, text):
    assert read_queries(written(tmp_path, text)) == {"1": "tea & sleep", "2": "figs"}


@pytest.mark.parametrize(
    "text",
    [
        "query-id\tcorpus-id\tscore\n1\ta\t2\n1\t007\t-1\n",
        "1 0 a 2\r\n\r\n1\t4.5  007 -1\r\n",
        "Topic,Doc ID,Relevance\n1.0,a,2.0\n1.0,007,-1\n",
    ],
    ids=["beir", "trec", "table"],
)
def test_judgements_read_alike_in_every_format(tmp_path, text):
    assert read_judgements(written(tmp_path, text)) == {"1": {"a": 2, "007": -1}}


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_queries, '{"_id": "1", "text": "a"}\n{"_id": "2"', "line 2: expected a JSON object"),
        (read_queries, "id,text\n1,tea\n1,figs\n", "two different questions"),
        (read_queries, "<topics></topics>", "holds no question"),
        (read_queries, "<topic><query>tea</query></topic>", "topic 1 needs a number"),
        (read_judgements, "1 0 a 1\n1 0 b\n", "line 2: expected a topic"),
        (read_judgements, "query-id,corpus-id,score\n1,a,0.5\n", "line 2: score '0.5' is not a whole number"),
        (read_judgements, "query-id,corpus-id,score\n", "holds no judgement"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, read, text, message):
    with pytest.raises(InputError, match=message):
        read(written(tmp_path, text))


def test_scores_match_a_hand_calculation_and_silence_scores_zero(searcher):
    queries = {"half": "quince", "silent": "xylophone", "by-pmid": "capsules", "unjudged": "garlic"}
    judgements = {"half": {"markup": 1, "virus": 1}, "silent": {"virus": 1}, "by-pmid": {"101": 2}}
    (scores,) = evaluate(searcher, queries, judgements, ["bm25"]).itertuples()
    assert scores.ndcg_at_10 == pytest.approx((1 / (1 + 1 / np.log2(3)) + 0 + 1) / 3)
    assert scores.recall_at_10 == pytest.approx(0.5)
    assert (scores.questions, scores.unanswered) == (3, 1)


@pytest.mark.parametrize(
    ("judgements", "message"),
    [({"other": {"trial": 1}}, "no judged question"), ({"1": {"elsewhere": 1}}, "no judged document")],
)
def test_judgements_for_something_else_are_refused(searcher, judgements, message):
    with pytest.raises(InputError, match=message):
        evaluate(searcher, {"1": "garlic"}, judgements, ["bm25"])


def test_the_report_sets_the_methods_side_by_side(results, searcher, tmp_path):
    folder = tmp_path / "search"
    folder.mkdir()
    queries = written(tmp_path, "id,text\n1,quince jelly\n", "queries.csv")
    write_answers(results, SearchConfig(questions="xylophone", queries=str(queries), top=2), folder / "answers.parquet")
    write_duplicates(results, 0.5, folder / "duplicates.parquet")
    write_evaluation(results, queries, written(tmp_path, "1 0 markup 1"), folder / "scores.parquet")

    answers = pd.read_parquet(folder / "answers.parquet")
    assert answers.query("rank == 1")[["method", "id"]].to_numpy().tolist() == [
        [method, "markup"] for method in searcher.methods
    ]
    blocks = build(tmp_path).blocks
    tables = {block.name: block.frame for block in blocks if isinstance(block, Table)}
    assert tables["search-question-2"]["Methods"].tolist() == ["Hybrid, BM25, TF-IDF, SIF, WMD"]
    assert tables["search-scores"]["nDCG@10"].eq(1).all()
    assert tables["search-duplicates"]["Paper"].tolist() == ["survey"]
    assert [block.text for block in blocks if isinstance(block, Note)] == [
        "The question has no known word: the corpus never uses xylophone"
    ]
