"""Ranks one cutoff's candidates by every method."""

import logging
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from veg2vec.arrays import Float64s, Int64s
from veg2vec.config.discovery import LESSONS
from veg2vec.discovery.candidates import Candidates
from veg2vec.discovery.links import METHODS, OURS, RANKED, TODAY, Link
from veg2vec.discovery.measures import ranks_within
from veg2vec.discovery.outcomes import Hindsight
from veg2vec.discovery.ranker import Lesson, Ranker, can_learn_from

_TYPES = {
    **dict.fromkeys(["rank", "best_rank", "worst_rank", *METHODS], "Int32"),
    **dict.fromkeys(["probability", "times_expected"], "float64"),
}
_POPULARITY = ["subject_abstracts", "target_abstracts"]

logger = logging.getLogger(__name__)


def rank_candidates(slice_folder: Path, earlier: Mapping[int, Path], mentions: Path, horizon: int) -> pd.DataFrame:
    candidates = Candidates.load(slice_folder)
    rankings = [Candidates.none().pairs]
    if len(candidates):
        is_today = slice_folder.name == TODAY
        hindsight = Hindsight.of_today(mentions) if is_today else Hindsight.of_slice(mentions, slice_folder)
        lessons = gather_lessons(hindsight, earlier, horizon)
        rankings += [_rank(current, lessons[link]) for link in RANKED if len(current := candidates.of(link))]
    columns = [*candidates.pairs.columns, *_TYPES]
    return pd.concat([table.reindex(columns=columns).astype(_TYPES) for table in rankings], ignore_index=True)


def gather_lessons(hindsight: Hindsight, earlier: Mapping[int, Path], horizon: int) -> dict[Link, list[Lesson]]:
    """The latest of the `earlier` slices whose horizons have closed.

    `hindsight` is that of the slice being ranked, since the filter of a later one has seen later text.
    """
    years = [year for year in sorted(earlier) if hindsight.reaches(year + horizon)][-LESSONS:]
    logger.info("Learning from the cutoffs %s.", years)
    past = {year: Candidates.load(earlier[year]) for year in years}
    return {
        link: [
            Lesson(lesson.features, lesson.targets, hindsight.waits(lesson.pairs, year) <= horizon)
            for year in years
            if len(lesson := past[year].of(link))
        ]
        for link in RANKED
    }


def _rank(candidates: Candidates, lessons: list[Lesson]) -> pd.DataFrame:
    targets, features, counts = candidates.targets, candidates.features, candidates.counts
    lots = np.random.default_rng(1).random(len(candidates))

    def rank(scores: "Float64s | pd.Series[float]") -> Int64s:
        return ranks_within(targets, np.asarray(scores, np.float64), ties=lots)

    ranking = candidates.pairs.assign(
        random=rank(-lots),
        popularity=rank(features["subject_abstracts"]),
        cosine=rank(features["cosine"]),
        mat2vec=rank(features["mat2vec"]),
        abc=rank(features["bridges"]),
    )
    if not can_learn_from(lessons):
        return ranking.assign(rank=ranking["abc"])

    ours, counted, popular = (Ranker(lessons, names) for names in (features.columns, counts.columns, _POPULARITY))
    probability = ours.probabilities(features)
    times_expected = probability / popular.probabilities(features)
    ranks = rank(probability)
    by_seed = [rank(ours.scores(counts.join(seed))) for seed in candidates.vectors_by_seed]
    return ranking.assign(
        **{OURS: ranks},
        rank=ranks,
        best_rank=np.min([ranks, *by_seed], axis=0),
        worst_rank=np.max([ranks, *by_seed], axis=0),
        counts=rank(counted.scores(features)),
        surprise=rank(times_expected),
        probability=probability,
        times_expected=times_expected,
    )
