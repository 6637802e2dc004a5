import gzip

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from veg2vec.errors import InputError
from veg2vec.tables import reader
from veg2vec.tables.reader import read_table
from veg2vec.tables.writer import write_table

REQUIRED = {"pmid": ["pubmed id"], "label": ["verdict"]}
OPTIONAL = {"note": []}
CLEAN = [["11", "yes", ""], ["12", "no, thanks", ""]]


def saved(tmp_path, content):
    path = tmp_path / "labels.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize(
    "content",
    [
        'pmid,label\n11,yes\n12,"no, thanks"',
        "\ufeffPMID;Label\r\n11;yes\r\n12;no, thanks\r\n;\r\n",
        "Verdict \tPubMed_ID\ryes\t11\r  \rno, thanks\t12\r",
        'My labels, 2024\n\npmid, label, other\n11, yes\n\n12, "no, thanks", x,\n',
        'sep=;\n"pmid";"label"\n"11";" yes "\n"12";"no,\u00a0thanks"\n',
        "pmid;label\n11;yes\n12;no, thanks\nTotal;2\n",
        '```csv\npmid,label\n11,yes\n12,"no, thanks"\n```\n',
        gzip.compress(b'pmid,label\n11,yes\n12,"no, thanks"\n', mtime=0),
    ],
)
def test_saved_variants_give_the_clean_table(tmp_path, content):
    table = read_table(saved(tmp_path, content), REQUIRED, OPTIONAL)
    assert table.to_numpy().tolist() == CLEAN
    assert table.attrs["found"] == ["pmid", "label"]


def test_index_is_the_line_where_a_row_starts(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "CHUNK_ROWS", 2)
    table = read_table(saved(tmp_path, 'Title\npmid,label\n1,"a\nb"\n\n2,c\n3,d\n4,e\n'), REQUIRED)
    assert table.index.tolist() == [3, 6, 7, 8]
    assert table["pmid"].attrs["path"].endswith("labels.csv")


def test_quotes_in_raw_tab_separated_text_are_kept(tmp_path):
    table = read_table(saved(tmp_path, 'pmid\tlabel\n1\t"Healthy" oils\n2\t"open\n3\tx\n'), REQUIRED)
    assert table["label"].tolist() == ['"Healthy" oils', '"open', "x"]


def test_other_columns_are_kept_on_request(tmp_path):
    table = read_table(saved(tmp_path, "Title\nFat;Milk type\n1;goat\n"), {}, others=True)
    assert table.to_dict("records") == [{"Fat": "1", "Milk type": "goat"}]


def test_workbook_is_read_from_the_sheet_that_has_the_columns(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes"])
    sheet = workbook.create_sheet()
    for row in (["My labels"], [], ["PMID", "Label"], [11, "yes", "aside"], [], [12, "no, thanks"]):
        sheet.append(row)
    workbook.save(tmp_path / "labels.xlsx")
    table = read_table(tmp_path / "labels.xlsx", REQUIRED, OPTIONAL)
    assert table.to_numpy().tolist() == CLEAN
    assert table.index.tolist() == [4, 6]


@pytest.mark.parametrize("extra", [[], ["Note"]])
def test_rows_on_a_second_sheet_are_not_lost_in_silence(tmp_path, extra):
    workbook = openpyxl.Workbook()
    for sheet, pmid, more in ((workbook.active, 11, []), (workbook.create_sheet(), 12, extra)):
        sheet.append(["PMID", "Label", *more])
        sheet.append([pmid, "yes"])
    workbook.save(tmp_path / "labels.xlsx")
    with pytest.raises(InputError, match="on 2 sheets"):
        read_table(tmp_path / "labels.xlsx", REQUIRED, OPTIONAL)


@pytest.mark.parametrize("rows", [0, 2])
def test_parquet_values_become_text(tmp_path, rows):
    table = pd.DataFrame({"PMID": [31452104.0, None], "label": [["a", "b"], None]})
    table.head(rows).to_parquet(tmp_path / "t.parquet")
    expected = [["31452104", "a; b"], ["", ""]]
    assert read_table(tmp_path / "t.parquet", REQUIRED).to_numpy().tolist() == expected[:rows]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("pmid,score\n1,2\n", "no column named 'label' or 'verdict'; its columns are: pmid, score"),
        ("pmid,label,Label\n1,a,b\n", "two columns named 'label'"),
        ("pmid,label\n1,no, thanks\n", "line 2: 3 cells under a header of 2"),
        ('pmid,label\n1,a\n2,"open\n3,b\n', "line 3: a quoted cell is not closed"),
        ("pmid,label\n1,café\n".encode("cp1252"), "not UTF-8"),
        (b"PK\x03\x04 cut off", "damaged workbook"),
        (b"PAR1 cut off", "as Parquet"),
    ],
)
def test_bad_files_name_their_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=f"labels.csv.*{message}"):
        read_table(saved(tmp_path, content), REQUIRED)


def test_formulas_are_written_as_text(tmp_path):
    table = pd.DataFrame({"text": ["=1+1", "@x"], "number": pd.array([-1, None], "Int64")})
    write_table(table, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text("utf-8-sig").split() == ["text,number", "'=1+1,-1", "'@x,"]
    write_table(table, tmp_path / "t.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@given(st.lists(st.text("=+-@'\",;\t\n aβ1").map(str.strip)), st.sampled_from(["t.csv", "t.tsv"]))
def test_written_text_is_read_back(tmp_path_factory, texts, name):
    path = tmp_path_factory.getbasetemp() / name
    write_table(pd.DataFrame({"pmid": range(len(texts)), "label": texts}), path)
    assert read_table(path, REQUIRED)["label"].tolist() == texts
