import pandas as pd
import pytest

from veg2vec.errors import InputError
from veg2vec.relevance.labels import held_out, read_labels

PAPERS = pd.DataFrame({"id": ["11", "MED-2", "x3"], "pmid": pd.array([11, 22, None], "Int64")})


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        paths = [tmp_path / f"labels{number}.csv" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content, "utf-8")
        return dict(read_labels(paths, PAPERS).to_numpy())

    return read


@pytest.mark.parametrize(
    "content",
    [
        "pmid,label\n11,relevant\n22,irrelevant\n",
        "\ufeffMy labels\n\nPMID;Label\n11.0;Yes\n;\n22.0;NO\n",
        "id,pmid,relevant\n1,11,1\n2,22,0\n3,11,1\n",
        "id,label\n11,r\nMED-2,i\nx3,\n",
    ],
)
def test_saved_forms_give_the_same_labels(read, content):
    assert read(content) == {"11": "relevant", "MED-2": "irrelevant"}


def test_files_combine_and_unknown_abstracts_are_counted(read, caplog):
    labels = read("pmid,label\n11,relevant\n99,relevant\n", "pmid,id,label\n,x3,doubtful\n", "pmid,label\n")
    assert labels == {"11": "relevant", "x3": "doubtful"}
    assert "1 of its 2 labels" in caplog.text


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (["pmid,label\n11,relevnt\n"], "labels0.csv, line 2: label 'relevnt' is not relevant"),
        (["pmid,label\n11,yes\n22,no\n11,no\n"], "line 4.*contradicts"),
        (["pmid,label\n11,yes\n", "id,label\n11,no\n"], "labels1.csv, line 2.*contradicts"),
        (["pmid,label\n,yes\n"], "line 2.*neither a pmid nor an id"),
        (["title,label\nGarlic,yes\n"], "no column named 'pmid' or 'id'"),
        (["pmid,label\n98,yes\n99,no\n"], "none of its 2 labels"),
    ],
)
def test_bad_labels_name_their_cause(read, contents, message):
    with pytest.raises(InputError, match=message):
        read(*contents)


def test_a_fifth_is_held_out_whatever_else_there_is():
    ids = list(map(str, range(5000)))
    assert held_out(ids).mean() == pytest.approx(0.2, abs=0.02)
    assert held_out(ids[::-7]).tolist() == held_out(ids)[::-7].tolist()
