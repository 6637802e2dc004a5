import numpy as np

from searchable import build_results
from veg2vec.search.index import INDEX
from veg2vec.search.storage import ArrayFolder


def test_an_index_built_in_batches_is_that_of_one_batch(tmp_path, lexicon, monkeypatch):
    whole = ArrayFolder(build_results(tmp_path / "whole", lexicon) / INDEX)
    monkeypatch.setattr("veg2vec.text.stored.ROW_GROUP", 10)
    monkeypatch.setattr("veg2vec.search.indexing.ROW_GROUP", 10)
    batched = ArrayFolder(build_results(tmp_path / "batched", lexicon) / INDEX)

    assert batched.table("papers")["id"].num_chunks > 1
    assert batched.table("papers") == whole.table("papers")
    assert {path.suffix for path in batched.path.iterdir()} == {".npy", ".arrow"}
    for name in (path.stem for path in whole.path.glob("*.npy")):
        if name == "sif":  # BLAS rounds the last rows of each batch in another way.
            np.testing.assert_allclose(batched.dense(name), whole.dense(name), atol=1e-6)
        else:
            np.testing.assert_array_equal(batched.dense(name), whole.dense(name), name, strict=True)
