import gzip
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner

from topic_corpus import topic_corpus, write_results
from veg2vec.cli.main import main
from veg2vec.errors import InputError
from veg2vec.labelling.file import LabelFile
from veg2vec.relevance.labels import held_out

CORPUS = topic_corpus({"health": 60, "botany": 60, "medicine": 40, "cooking": 40})
LABELS = Path("labels.csv")


@pytest.fixture(autouse=True)
def in_a_study(tmp_path, lexicon, monkeypatch):
    write_results(tmp_path / "results", CORPUS, lexicon)
    monkeypatch.chdir(tmp_path)


def label(*options, keys="", exit_code=0):
    result = CliRunner().invoke(main, ["label", *options], input=keys, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.output


def test_keys_give_verdicts_with_the_criteria_in_view():
    output = label(keys="rx\nIsdq")
    assert pd.read_csv(LABELS)["label"].tolist() == ["relevant", "irrelevant", "doubtful"]
    assert output.count("Relevant: a plant") == output.count("We studied") == 5
    assert "added to labels.csv: 3" in output
    assert "relevance.labels" in output


def test_undo_shows_the_same_abstract_again():
    label("--labels", "straight.csv", keys="rid")
    label(keys="urrsuuid")
    assert LABELS.read_text() == Path("straight.csv").read_text()


def test_a_label_is_saved_before_the_next_key(monkeypatch):
    keys = iter("ri")
    monkeypatch.setattr("veg2vec.labelling.terminal._read_key", lambda: next(keys))
    with pytest.raises(StopIteration):
        label()
    assert len(pd.read_csv(LABELS)) == 2


def test_earlier_labels_keep_their_bytes_and_are_not_offered_again():
    rows = "".join(f"\r\nchecked;doubtful;{pmid}" for pmid in CORPUS["pmid"] if pmid != 1007)
    earlier = f"\ufeffMy labels\r\nNote;Label;PMID{rows}".encode()
    Path("mine.csv").write_bytes(earlier)
    Path("config.yaml").write_text("relevance: {labels: mine.csv}")
    label(keys="uurr")
    assert Path("mine.csv").read_bytes() == earlier + b"\n;relevant;1007\n"
    assert "nothing to label" in label(exit_code=1)


@pytest.mark.parametrize("header", ['"Notes, if any",pmid,label', "Notes,PubMed ID,Relevance"])
def test_a_label_lands_under_the_columns_that_are_read(header):
    LABELS.write_text(f"{header}\n")
    LabelFile(LABELS).add([{"pmid": "21", "label": "relevant"}])
    assert LABELS.read_text() == f"{header}\n,21,relevant\n"


@pytest.mark.parametrize("content", [gzip.compress(b"pmid,label\n1,1\n", mtime=0), b"pmid,label\n1,1\nTotal,1\n,\n"])
def test_a_file_that_another_row_would_spoil_is_refused(content):
    LABELS.write_bytes(content)
    assert "cannot add to labels.csv" in label(keys="r", exit_code=1)
    assert LABELS.read_bytes() == content


def test_undo_never_removes_someone_elses_label():
    mine, theirs = LabelFile(LABELS), LabelFile(LABELS)
    mine.add([{"pmid": "1", "label": "relevant"}])
    theirs.add([{"pmid": "21", "label": "relevant"}])
    with pytest.raises(InputError, match="has changed"):
        mine.undo()
    assert pd.read_csv(LABELS)["pmid"].tolist() == [1, 21]


def test_the_queue_leads_with_uncertain_abstracts_and_keeps_a_random_stream():
    label("--export", "queue.csv", "--count", "20")
    queue = CORPUS.set_index("id", drop=False).loc[pd.read_csv("queue.csv", dtype=str)["id"]]
    test = held_out(queue["id"])
    assert test.tolist() == [False, False, False, False, True] * 4
    assert queue["has_cues"][~test].mean() < CORPUS["has_cues"].mean() / 3
    assert "medicine" not in set(queue["topic"])


def test_the_random_stream_ignores_the_verdicts():
    streams = []
    for key in "ri":
        label("--labels", f"{key}.csv", keys=key * 15)
        ids = pd.read_csv(f"{key}.csv", dtype=str)["id"]
        streams.append(ids[held_out(ids)].tolist())
    assert len(streams[0]) == 3
    assert streams[0] == streams[1]


def test_copies_of_one_abstract_do_not_fill_the_queue(lexicon):
    corpus = CORPUS.copy()
    corpus.loc[corpus.index[-20:], "abstract"] = corpus["abstract"].iloc[-1]
    write_results(Path("results"), corpus, lexicon)
    label("--export", "queue.csv", "--count", "4")
    assert pd.read_csv("queue.csv")["abstract"].is_unique


def test_a_spreadsheet_goes_out_and_comes_back(caplog):
    label("--export", "queue.xlsx", "--count", "4")
    assert "has no labels yet" in label("--import", "queue.xlsx", exit_code=1)
    workbook = openpyxl.load_workbook("queue.xlsx")
    sheet = workbook.active
    sheet["C2"], sheet["C3"], sheet["C5"] = "Yes", 0, "?"
    workbook.save("queue.xlsx")
    LABELS.write_text(f"pmid,label\n{sheet['A2'].value},irrelevant\n")

    assert "added to labels.csv: 2" in label("--import", "queue.xlsx")
    assert "added to labels.csv: 0" in label("--import", "queue.xlsx")
    expected = {"A2": "irrelevant", "A3": "irrelevant", "A5": "doubtful"}
    assert dict(pd.read_csv(LABELS).to_numpy()) == {sheet[cell].value: verdict for cell, verdict in expected.items()}
    assert "Kept the earlier label" in caplog.text
    assert "may hold labels" in label("--export", "queue.xlsx", exit_code=1)


def test_text_stays_text_in_terminal_and_files(lexicon):
    corpus = topic_corpus({"health": 1}).assign(id="=1+1", title="=2+2 \x1b]0;x\x07")
    write_results(Path("results"), corpus.assign(pmid=pd.array([None], "Int64")), lexicon)
    label("--export", "queue.csv")
    assert "\x1b" not in label(keys="r")
    assert ",'=2+2" in Path("queue.csv").read_text("utf-8")
    assert LABELS.read_text() == "pmid,id,label\n,'=1+1,relevant\n"
    assert "nothing to label" in label(exit_code=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--results", "elsewhere"], "no tokenised abstracts"),
        (["--labels", "labels.xlsx"], "only a CSV or TSV file"),
        (["--export", "queue.doc"], "must end in"),
    ],
)
def test_mistakes_get_one_line(options, message):
    output = label(*options, exit_code=1)
    assert message in output
    assert output.count("\n") == 1
