"""NumPy and CRFsuite can leave a file short without a word, which no rerun would then repair."""

import resource
from contextlib import contextmanager

import numpy as np
import pytest

from veg2vec.meals.spans import LabelledMeal
from veg2vec.meals.tagger import train_tagger
from veg2vec.npy import save_array
from veg2vec.search.storage import ArrayFolder


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


WRITERS = {
    "array": lambda path: save_array(path, np.arange(3000)),
    "index": lambda path: ArrayFolder(path.parent).save(**{path.stem: np.arange(3000)}),
    "tagger": lambda path: train_tagger([LabelledMeal(("a", "pear"), [(1, 2)], [0])], None, path),
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("share", [0, 0.5, 0.999])
def test_a_file_that_does_not_fit_is_an_error_with_its_cause(tmp_path, writer, share):
    path = tmp_path / "file.npy"
    WRITERS[writer](path)
    with pytest.raises(OSError, match="File too large"), room_for(int(path.stat().st_size * share)):
        WRITERS[writer](path)
