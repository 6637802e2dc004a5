import numpy as np

from planted_foods import write_results
from veg2vec.analyses.literature import Literature
from veg2vec.analyses.vocabulary import Vocabulary
from veg2vec.evaluate.selected import SelectedModel

ABSTRACTS = ["Garlic causes cell cycle arrest.", "Garlic was eaten. A cell died, and another cell.", "The cell cycle."]
WORDS = ["garlic", "cell", "cell_cycle", "cycle_arrest"]


def test_overlapping_terms_outside_the_lexicon_are_each_counted_in_full(tmp_path, lexicon):
    write_results(tmp_path, lexicon, ABSTRACTS, dict(zip(WORDS, np.eye(4), strict=True)), dict.fromkeys(WORDS, 5))
    literature = Literature.load(tmp_path, Vocabulary(SelectedModel(tmp_path), 0, WORDS))
    assert literature.abstracts(WORDS).tolist() == [2, 3, 2, 1]
    assert literature.co_mentions(["garlic"], WORDS).tolist() == [[2, 2, 1, 1]]
    assert literature.co_mentions(["garlic"], WORDS, sentences=True).tolist() == [[2, 1, 1, 1]]
    assert literature.abstracts(WORDS, np.array([False, True, True])).tolist() == [1, 2, 1, 0]
