"""What the classifier sees of an abstract: its TF-IDF vector, the weak model's verdict and counts of cues."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from veg2vec.arrays import Bools, Float64s, Int64s
from veg2vec.relevance.counts import count_batches, count_words
from veg2vec.relevance.labels import held_out, lots
from veg2vec.relevance.tuning import Examples, Tuned, tune
from veg2vec.relevance.weak import weak_labels
from veg2vec.text.tokenized import FIRST_WORD, AnyText

MAX_WORDS = 50_000
IDF_SAMPLE = 20_000
WEAK_PER_KIND = 5_000
# The last point of F1 on weak labels is won by memorising their rule, which helps with no other abstract.
WEAK_SLACK = 0.01
# Together these weak labels count as 90 true ones: they steady the first few labels, and then give way.
SUPPORT_PER_KIND, SUPPORT_WEIGHT = 300, 0.1
# These bring the extra columns to the scale of a TF-IDF vector, since one penalty serves them all.
VERDICT_SCALE, CUE_SCALE = 0.1, 0.2


class Features:
    """Nothing here depends on a true label, and the `labelled` abstracts get no weak one."""

    def __init__(self, text: AnyText, evidence: pd.DataFrame, labelled: Bools) -> None:
        self._text = text
        self._lots = lots(text.ids, "sample")
        self._columns = np.argsort(-text.counts[FIRST_WORD:], kind="stable")[:MAX_WORDS] + FIRST_WORD
        sample = count_words(text, self._columns, self._lots * len(text) < IDF_SAMPLE)
        self._tfidf = TfidfTransformer(sublinear_tf=True).fit(sample)
        self._cues = _cue_columns(evidence)
        self._names_plant = evidence["plants"].to_numpy() > 0
        self.weak_labels = np.where(labelled, np.nan, weak_labels(evidence))
        self.weak = self._train_weak()
        support = self._weak_sample(SUPPORT_PER_KIND)
        self.support = self.examples(support, self.weak_labels[support] == 1, SUPPORT_WEIGHT)

    def of(self, rows: Int64s) -> sparse.csr_array:
        return self._widened(self.words_of(rows), self._cues[rows])

    def examples(self, rows: Int64s, relevant: Bools, weight: float = 1.0) -> Examples:
        return Examples(rows, self.of(rows), relevant, np.full(len(rows), weight))

    def batches(self) -> Iterator[sparse.csr_array]:
        first = 0
        for counts in count_batches(self._text, self._columns):
            last = first + counts.shape[0]
            yield self._widened(self._tfidf.transform(counts, copy=False), self._cues[first:last])
            first = last

    def word_weights(self, model: LogisticRegression) -> pd.DataFrame:
        """Each word's weight in `model`, with what reaches it through the weak model's verdict."""
        weights, extra = np.split(model.coef_[0], [len(self._columns)])
        if self.weak:
            weights = weights + extra[0] * VERDICT_SCALE * self.weak.model.coef_[0]
        table = pd.DataFrame({"word": [self._text.words[token] for token in self._columns], "weight": weights})
        return table.sort_values("weight", ascending=False, kind="stable", ignore_index=True)

    def words_of(self, rows: Int64s) -> sparse.csr_array:
        if not len(rows):
            return sparse.csr_array((0, len(self._columns)))
        chosen = np.zeros(len(self._text), bool)
        chosen[rows] = True
        counts = count_words(self._text, self._columns, chosen)[np.cumsum(chosen)[rows] - 1]
        return sparse.csr_array(self._tfidf.transform(counts), dtype=np.float64)

    def _widened(self, words: sparse.csr_array, cues: Float64s) -> sparse.csr_array:
        verdicts = np.zeros(len(cues))
        if self.weak:
            verdicts = words @ self.weak.model.coef_[0] + self.weak.model.intercept_
        extra = np.column_stack([verdicts * VERDICT_SCALE, cues * CUE_SCALE])
        return sparse.hstack([words, sparse.csr_array(extra)], format="csr")

    def _weak_sample(self, per_kind: int) -> Int64s:
        """Abstracts with no plant are a kind of their own, or they would crowd out the harder negatives."""
        relevant, irrelevant = self.weak_labels == 1, self.weak_labels == 0
        kinds = map(np.flatnonzero, (relevant, irrelevant & self._names_plant, irrelevant & ~self._names_plant))
        return np.concatenate([rows[np.argsort(self._lots[rows], kind="stable")[:per_kind]] for rows in kinds])

    def _train_weak(self) -> Tuned | None:
        """This model sees words alone: given counts of cues, it would only repeat the weak labels' rule."""
        rows = self._weak_sample(WEAK_PER_KIND)
        relevant = self.weak_labels[rows] == 1
        # Where relevant abstracts are scarce, they weigh as much as in a full sample: one kind in three.
        boost = max(1, np.sum(~relevant) / max(1, 2 * np.sum(relevant)))
        examples = Examples(rows, self.words_of(rows), relevant, np.where(relevant, boost, 1.0))
        test = held_out(self._text.ids[row] for row in rows)
        train = examples[~test]
        return tune(train, examples[test], examples[rows[:0]], WEAK_SLACK) if train.fills_folds else None


def _cue_columns(evidence: pd.DataFrame) -> Float64s:
    """Relevance needs both a plant and health, so the lesser of the two is a column too."""
    counts = evidence.assign(both=evidence[["plants", "on_topic"]].min(axis=1))
    return np.asarray(np.log1p(counts.to_numpy()) - 1)
