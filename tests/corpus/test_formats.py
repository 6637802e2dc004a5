import json
import textwrap

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pubmed_records import article, article_set
from veg2vec.corpus.formats import read_records
from veg2vec.errors import InputError
from veg2vec.tables.writer import write_table

TITLE = "Garlic and blood pressure in an invented trial."
ABSTRACT = "AIM: We fed garlic to adults. RESULTS: Pressure fell (p<0.05) with β-glucan."
PAPER = {"pmid": 42, "doi": "10.1000/abc", "title": TITLE, "year": 2019, "journal": "Food Notes"}


def wrapped(text, indent=""):
    return textwrap.fill(text, 40, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def medline(abstract):
    return (
        f"PMID- 42\nDP  - 2020 Jan\nTI  - {wrapped(TITLE, ' ' * 6)}\nLID - S01 [pii]\n"
        "LID - 10.1000/ABC [doi]\n"
        f"AB  - {wrapped(abstract, ' ' * 6)}\nDEP - 20191130\nJT  - Food Notes\nMH  - *Garlic/chemistry\n"
        "PT  - Review\n"
    )


def ris(abstract):
    return (
        f"TY  - JOUR\nT1  - {TITLE}\nJO  - Food Notes\nAB  - {abstract}\nPY  - 2019///\nAN  - 42\nDP  - NLM\n"
        "DO  - https://doi.org/10.1000/abc\nKW  - garlic\nER  - \n"
    )


def abstract_text(abstract):
    return (
        f"1. Food Notes. 2020 Jan;1(2):3. doi: 10.1000/abc. Epub 2019\nNov 30.\n\n{wrapped(TITLE)}\n\n"
        "[Article in German]\n\nAuthor A(1), van Author B(1).\n\nAuthor information:\n(1)A university.\n\n"
        f"Comment in\n    Food Notes. 2020 Feb;1(3):9.\n\n{wrapped(abstract)}\n\n© 2019 The authors.\n\n"
        "DOI: 10.1000/abc\nPMID: 42 [Indexed for MEDLINE]\n\nConflict of interest statement: None.\n"
    )


def cord19(abstract):
    row = {"title": TITLE, "doi": "10.1000/abc", "pubmed_id": 42.0, "abstract": abstract}
    return pd.DataFrame([row | {"publish_time": "2019-11-30", "journal": "Food Notes"}]).to_csv(index=False)


def json_lines(abstract):
    metadata = {"url": "https://pubmed.ncbi.nlm.nih.gov/42/", "doi": "10.1000/abc", "year": 2019}
    return json.dumps({"title": TITLE, "text": abstract, "journal": "Food Notes", "metadata": metadata})


WRITERS = [medline, ris, abstract_text, cord19, json_lines]


@pytest.mark.parametrize("write", WRITERS)
def test_every_format_gives_the_same_paper(merged, write):
    (row,) = merged("\ufeff" + write(ABSTRACT).replace("\n", "\r\n")).abstracts.to_dict("records")
    expected = PAPER | {"id": "42", "abstract": ABSTRACT, "retracted": False}
    assert {name: row[name] for name in expected} == expected


@given(st.sampled_from(WRITERS), st.lists(st.text("abβé<>&\"',;-1.", min_size=1, max_size=9), max_size=30))
def test_any_words_survive_every_format(tmp_path_factory, write, words):
    abstract = " ".join(["We found", *words])
    path = tmp_path_factory.getbasetemp() / "any-words"
    path.write_text(write(abstract), "utf-8")
    assert [record.abstract for record in read_records(path)] == [abstract]


@pytest.mark.parametrize("number", ["", "1. "])
@pytest.mark.parametrize("before", ["", "My export\n\n", "Conflict of interest statement: None.\n\nNor any grant.\n\n"])
@pytest.mark.parametrize(
    ("title", "abstract"), [(TITLE, "1. We fed garlic. 2. It helped."), ("2020: a year.", ABSTRACT)]
)
def test_only_a_records_own_number_starts_it(merged, number, before, title, abstract):
    """PubMed gives a single record no number."""
    record = abstract_text(abstract).removeprefix("1. ").replace(wrapped(TITLE), title)
    (row,) = merged(before + number + record).abstracts.to_dict("records")
    assert (row["title"], row["abstract"], row["year"]) == (title, abstract, 2019)


def test_a_single_book_chapter_keeps_its_numbered_abstract(merged):
    chapter = "Garlic.\n\nAuthor A.\n\nIn: Herbs [Internet]. 2020.\n\n1. It is a bulb. 2. It smells.\n\nPMID: 42\n"
    (row,) = merged(chapter).abstracts.to_dict("records")
    assert (row["title"], row["abstract"]) == ("Garlic.", "1. It is a bulb. 2. It smells.")


def test_mesh_headings_are_alike_in_medline_and_xml(merged):
    heading = "<DescriptorName>Garlic</DescriptorName><QualifierName>chemistry</QualifierName>"
    xml = article_set(article(1, citation=f"<MeshHeadingList><MeshHeading>{heading}</MeshHeading></MeshHeadingList>"))
    assert merged(medline(ABSTRACT), xml).abstracts["mesh"].map(list).tolist() == [["Garlic"]] * 2


@pytest.mark.parametrize("kind", ["Retracted", "Article; Retracted Publication"])
def test_other_databases_mark_a_retraction_by_its_type(merged, kind):
    corpus = merged(ris(ABSTRACT).replace("KW  - garlic", f"M3  - {kind}"), f"Abstract,Document Type\nBeans.,{kind}\n")
    assert corpus.abstracts["retracted"].tolist() == [True, True]


def test_an_accession_number_from_another_database_is_no_pmid(merged):
    assert merged(ris(ABSTRACT).replace("NLM", "Embase")).abstracts["id"].tolist() == ["10.1000/abc"]


def test_a_workbook_with_the_usual_column_names(merged, tmp_path):
    columns = ["PubMed ID", "DOI", "Article Title", "Publication Year", "Source title", "Abstract"]
    rows = [
        [*PAPER.values(), "<p>Tea &amp; <i>Salvia</i>, p<0.05</p>"],
        [43, *[""] * 4, "[No abstract available]"],
    ]
    write_table(pd.DataFrame(rows, columns=columns), tmp_path / "export.xlsx")
    corpus = merged(tmp_path / "export.xlsx")
    assert corpus.abstracts[[*PAPER, "abstract"]].to_dict("records") == [PAPER | {"abstract": "Tea & Salvia, p<0.05"}]
    assert corpus.left_out["reason"].tolist() == ["no_abstract"]


def test_a_workbook_may_have_other_sheets_but_only_one_of_abstracts(merged, tmp_path):
    def workbook(*headers):
        with pd.ExcelWriter(path := tmp_path / "export.xlsx") as writer:
            for header in headers:
                row = PAPER | {"abstract": ABSTRACT, "summary": "One paper."}
                pd.DataFrame([row])[header.split()].to_excel(writer, sheet_name=header, index=False)
        return path

    assert merged(workbook("summary", "pmid title year", "title abstract")).abstracts["abstract"].item() == ABSTRACT
    with pytest.raises(InputError, match="on 2 sheets"):
        merged(workbook("title abstract year", "title abstract"))


def test_the_corpus_can_be_read_again_as_a_source(merged):
    first = merged(medline(ABSTRACT), "abstract,retracted\nOn beans.,yes\n")
    pd.testing.assert_frame_equal(merged(first.results / "corpus/abstracts.parquet").abstracts, first.abstracts)


def test_pubmeds_csv_is_explained(merged, caplog):
    csv = "PMID,Title,Create Date\n42,Garlic,2020/01/01\n"
    assert merged(csv, ris(ABSTRACT)).account["no_abstract"].tolist() == [1, 0]
    assert "list it under sources.pubmed.pmids" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("11\n12\n", "is a list of PMIDs"),
        ("pmid,abstrakt\n1,On beans.\n", "no column named 'abstract'"),
        ("abstract,year\nOn beans.,19\n", "line 2: year '19' has no four-digit year"),
        ('{"text": "On beans."}\n{"text": "On', "line 2 is not one whole JSON object"),
        ('{"body": "On beans."}', "no line has an 'abstract' or 'text' field"),
        (ris(ABSTRACT) + "TY  - JOUR\nTI  - Cut", "line 11: the record has no closing"),
        (abstract_text(ABSTRACT) + "\n2. Food Notes. 2021.\n\nCut", "the last record has no 'PMID:' line"),
        (article_set(article(1, abstract="")), "the corpus is empty"),
        (article_set(), "the corpus is empty"),
    ],
)
def test_bad_files_name_their_cause(merged, content, message):
    with pytest.raises(InputError, match=message):
        merged(content)


@pytest.mark.parametrize(
    ("name", "records", "abstracts"),
    [
        ("efetch_markup_mathml.xml", 1, 1),
        ("efetch_book_only.xml", 1, 1),
        ("efetch_medlinedate.xml", 10, 10),
        ("pubmedsample18n0001.xml.gz", 177, 109),
        ("medline16n0902.xml.gz", 604, 526),
        ("pubmed-set.nbib", 40, 31),
        ("reference-manager.ris", 46, 46),
        ("abstract-text.txt", 30, 25),
        ("cord19-metadata.csv", 468, 425),
    ],
)
def test_real_exports(merged, real_data, name, records, abstracts):
    corpus = merged(real_data / "exports" / name)
    assert (corpus.account["read"].item(), len(corpus.abstracts)) == (records, abstracts)
    assert corpus.abstracts["year"].notna().all()


@pytest.mark.parametrize("write", [medline, ris, cord19])
def test_text_that_passed_through_a_word_processor(merged, write):
    content = write("Cafe\u0301 au lait.").replace("AB  - ", "AB\xa0\xa0–\xa0")
    assert merged(content).abstracts["abstract"].tolist() == ["Caf\xe9 au lait."]


@pytest.mark.parametrize(
    "content",
    ['abstract\n"{lines}"', "PMID- 1\nAB  - {lines}", "TY  - JOUR\nAB  - {lines}ER  - \n", '{{"text": "{line}"}}'],
)
def test_a_record_past_the_size_limit_is_refused(merged, content):
    with pytest.raises(InputError, match="past the limit of 16 MB"):
        merged(content.format(lines=f"{'a' * 2**16}\n" * 260, line="a" * 2**24))
