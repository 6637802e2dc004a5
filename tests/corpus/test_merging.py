import json

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pubmed_records import article, article_set, deletion
from veg2vec.corpus import merging
from veg2vec.corpus.matching import OUTCOMES
from veg2vec.report.blocks import Table
from veg2vec.report.sections.corpus import build

LONG = "An invented trial fed garlic to adults, and their blood pressure fell. " * 4
TITLE = "Garlic and blood pressure in an invented trial"


def lines(*papers):
    return "\n".join(json.dumps(paper) for paper in papers)


def counts(corpus):
    return [{name: row[name] for name in OUTCOMES if row[name]} for row in corpus.account.to_dict("records")]


def test_the_highest_version_wins_in_any_order(merged):
    corpus = merged(article_set(article(1, abstract="Second.", version=2), article(1, abstract="First.")))
    assert corpus.abstracts["abstract"].tolist() == ["Second."]
    assert counts(corpus) == [{"kept": 1, "revised": 1}]


def test_an_update_revises_and_deletes(merged):
    corpus = merged(article_set(article(1), article(2)), article_set(article(1, abstract="New."), deletion(2)))
    assert corpus.abstracts[["id", "abstract"]].to_numpy().tolist() == [["1", "New."]]
    assert counts(corpus) == [{"revised": 1, "deleted": 1}, {"kept": 1}]
    assert corpus.left_out[["record", "pmid", "reason"]].to_numpy().tolist() == [
        [1, 1, "revised"],
        [2, 2, "deleted"],
    ]


def test_a_deletion_removes_one_version_until_it_is_sent_again(merged):
    baseline = article_set(article(1, abstract="First."), article(1, version=2), article(2))
    corpus = merged(baseline, article_set(deletion(1, 2), deletion(2)), article_set(article(2, abstract="Back.")))
    assert corpus.abstracts["abstract"].tolist() == ["First.", "Back."]


def test_an_older_export_does_not_replace_a_newer_record(merged):
    revised = "<DateRevised><Year>2024</Year><Month>1</Month><Day>2</Day></DateRevised>"
    corpus = merged(article_set(article(1, abstract="New.", citation=revised)), "PMID- 1\nLR  - 20231231\nAB  - Old.\n")
    assert corpus.abstracts["abstract"].tolist() == ["New."]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"pmid": 1, "abstract": "One."}, {"pmid": 1, "abstract": "Two."}),
        ({"pmid": 1, "doi": "10.1000/A", "abstract": "One."}, {"doi": "doi:10.1000/a", "abstract": "Two."}),
        ({"pmid": 1, "abstract": LONG}, {"abstract": LONG.upper().replace(",", " –")}),
        (
            {"title": TITLE, "year": 2019, "abstract": "One."},
            {"title": f"{TITLE}.", "pmid": 1, "abstract": "Two."},
        ),
    ],
)
def test_one_paper_from_two_sources_is_one_row(merged, first, second):
    corpus = merged(lines(first), lines(second))
    assert corpus.abstracts["id"].tolist() == corpus.left_out["kept_id"].tolist() == ["1"]
    assert counts(corpus) == [{"kept": 1}, {"duplicate": 1}]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            {"pmid": 1, "doi": "10.1000/a", "abstract": LONG},
            {"pmid": 2, "doi": "10.1000/a", "abstract": LONG},
        ),
        ({"doi": "10.1000/a", "abstract": LONG}, {"doi": "10.1000/b", "abstract": LONG}),
        ({"doi": "10.1000/s", "title": TITLE}, {"doi": "10.1000/s", "title": TITLE[::-1]}),
        ({"title": TITLE, "year": 2010, "abstract": "One."}, {"title": TITLE, "year": 2019}),
        ({"title": "Editorial", "abstract": "One."}, {"title": "Editorial"}),
        ({"_id": "a", "abstract": LONG}, {"_id": "b", "abstract": LONG}),
        ({"_id": "1", "abstract": "One."}, {"pmid": 1}),
        ({"_id": "a", "abstract": "One."}, {"_id": "a"}),
    ],
)
def test_different_papers_stay_apart_under_different_ids(merged, first, second):
    corpus = merged(lines({"abstract": "Two."} | first, {"abstract": "Two."} | second))
    assert corpus.abstracts["id"].nunique() == 2


def test_the_kept_row_is_completed_from_its_duplicates(merged):
    table = "cord_uid,pubmed_id,doi,year,retracted,abstract\nx1,1,10.1000/a,2018,yes,Theirs.\n"
    (row,) = merged(table, article_set(article(1, abstract="NLM's."))).abstracts.itertuples()
    assert (row.id, row.doi, row.year, row.retracted, row.abstract) == (
        "x1",
        "10.1000/a",
        2018,
        True,
        "NLM's.",
    )


def test_retracted_papers_stay_and_are_flagged(merged):
    def link(relation, pmid):
        inner = f'<CommentsCorrections RefType="{relation}"><PMID>{pmid}</PMID></CommentsCorrections>'
        return f"<CommentsCorrectionsList>{inner}</CommentsCorrectionsList>"

    by_type = "<PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>"
    corpus = merged(
        article_set(
            article(1, citation=link("RetractionIn", 9)),
            article(2, article=by_type),
            article(3, "RETRACTED: Garlic"),
            article(4),
            article(5, citation=link("RetractionOf", 4)),
            article(6, "Retracted papers on garlic", citation=link("ErratumIn", 9)),
        )
    )
    assert corpus.abstracts["retracted"].tolist() == [True] * 4 + [False] * 2
    assert corpus.account[["read", "retracted"]].to_numpy().tolist() == [[6, 4]]


def test_row_groups_span_sources(merged, monkeypatch):
    monkeypatch.setattr(merging, "ROW_GROUP", 4)
    corpus = merged(*(article_set(*(article(n, abstract=f"{n}.") for n in range(s, s + 3))) for s in (1, 4, 7)))
    file = pq.read_metadata(corpus.results / "corpus/abstracts.parquet")
    assert [file.row_group(group).num_rows for group in range(file.num_row_groups)] == [4, 4, 1]
    assert (corpus.abstracts["id"] + ".").equals(corpus.abstracts["abstract"])


PAPERS = st.fixed_dictionaries(
    {"abstract": st.sampled_from(["", "One.", LONG])},
    optional={
        "_id": st.sampled_from(["1", "a"]),
        "pmid": st.integers(1, 3),
        "doi": st.sampled_from(["10.1000/a", "10.1000/b"]),
        "title": st.just(TITLE),
    },
)


@settings(max_examples=20)
@given(st.lists(st.lists(PAPERS, min_size=1, max_size=8), min_size=1, max_size=2))
def test_every_record_is_accounted_for(merged, files):
    corpus = merged(*(lines(*papers) for papers in files), article_set(article(9)))
    assert corpus.account[list(OUTCOMES)].sum(axis=1).tolist() == [*map(len, files), 1]
    assert len(corpus.abstracts) + len(corpus.left_out) == corpus.account["read"].sum()
    assert corpus.abstracts["id"].is_unique
    assert corpus.abstracts["pmid"].dropna().is_unique
    with_text = {paper["pmid"] for papers in files for paper in papers if paper["abstract"] and "pmid" in paper}
    assert with_text <= set(corpus.abstracts["pmid"])


def test_the_report_shows_the_account(merged):
    section = build(merged(article_set(article(1), article(2, abstract="")), article_set(article(1))).results)
    (table,) = (block.frame for block in section.blocks if isinstance(block, Table))
    assert table.iloc[0].to_dict() == {
        "source": "All sources",
        "read": 3,
        "in_corpus": 1,
        "duplicate": 1,
        "no_abstract": 1,
    }
    assert "1 without an abstract" in section.methods
