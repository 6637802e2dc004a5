"""What counts of mentions alone say about each pair of concepts."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from veg2vec.arrays import Bools, Float32s, Float64s
from veg2vec.discovery.links import Link
from veg2vec.discovery.literature import Literature
from veg2vec.embeddings import unit_rows
from veg2vec.lexicon.kinds import KINDS

Feature = tuple[str, Float32s]
"""A name and a matrix of subjects by targets, or a column or row that broadcasts to one."""

_RECENT_WEIGHT = 0.75


def count_features(literature: Literature, link: Link) -> Iterator[Feature]:
    subjects, targets = literature.of_kinds(*link.subjects), literature.of_kinds(link.target)
    for name, values in _activity(literature, subjects, targets):
        yield f"subject_{name}", values[:, None]
    for name, values in _activity(literature, targets, subjects):
        yield f"target_{name}", values[None, :]
    concepts = literature.concepts
    yield "subject_is_food", literature.of_kinds("food").astype(np.float32)[:, None]
    yield "subject_is_from_plants", concepts["plant_derived"].to_numpy(np.float32)[:, None]
    yield from _paths(literature)
    yield from _taxonomy(literature)
    alike = _profile_similarity(literature.shared)
    yield "profile_similarity", alike
    yield "links_to_targets_with_like_profiles", borrowed_links(literature, alike, targets).T


def borrowed_links(literature: Literature, similarity: Float32s, lenders: Bools) -> Float32s:
    """Row by row, the links of the `lenders` that most resemble the row's concept."""
    weights = np.square(np.square(similarity.clip(min=0))) * lenders
    np.fill_diagonal(weights, 0)
    weights /= weights.sum(axis=1, keepdims=True) + 1e-9
    return log_above(weights @ np.log1p(literature.shared), 0.02)


def log_above(values: Float32s | Float64s, floor: float) -> Float32s:
    """The ranker adds features up, whereas rates multiply. Below `floor`, differences are noise."""
    return np.asarray(np.log(values + floor), np.float32)


def _activity(literature: Literature, own: Bools, partners: Bools) -> Iterator[Feature]:
    """How much is written about each concept, how lately, and how widely."""
    incidence, recency, linked = literature.incidence, literature.recency, literature.shared > 0
    yield "abstracts", log_above(literature.abstracts, 1)
    yield "abstracts_by_recency", log_above(recency @ incidence, 0.3)
    yield "latest_abstracts", log_above((recency > _RECENT_WEIGHT) @ incidence, 1)
    yield "share_of_attention", log_above(recency / np.maximum(incidence @ own, 1) @ incidence, 0.3)
    yield "partner_mentions", log_above(recency * (incidence @ partners) @ incidence, 0.5)
    yield "partners", log_above(linked[:, partners].sum(axis=1), 1)
    yield "neighbours", log_above(linked.sum(axis=1), 1)


def _paths(literature: Literature) -> Iterator[Feature]:
    linked = (literature.shared > 0).astype(np.float32)
    yield "bridges", log_above(linked @ linked, 1)
    strengths = literature.shared / np.sqrt(np.outer(literature.abstracts, literature.abstracts) + 1)
    for kind in KINDS:
        through = strengths[literature.of_kinds(kind)]
        yield f"paths_through_{kind}s", log_above(through.T @ through, 0.001)


def _taxonomy(literature: Literature) -> Iterator[Feature]:
    """Whether relatives meet the other end of the pair more often than their counts predict."""
    shared, totals = literature.shared, literature.shared.sum(axis=1)
    expected = np.outer(totals, totals) / totals.sum()
    family, group = (_relatives(literature.concepts[rank]) for rank in ("family", "group"))
    yield "subject_family", np.log((family @ shared + 1) / (family @ expected + 1))
    by_group = np.log((group @ shared + 1) / (group @ expected + 1))
    yield "subject_group", by_group
    yield "target_group", by_group.T
    yield "both_groups", np.log((group @ shared @ group + 1) / (group @ expected @ group + 1))


def _relatives(taxa: "pd.Series[str]") -> Float32s:
    codes = pd.factorize(taxa)[0]
    related = ((codes[:, None] == codes) & (codes >= 0)).astype(np.float32)
    np.fill_diagonal(related, 0)
    return np.asarray(related)


def _profile_similarity(shared: Float32s) -> Float32s:
    """Cosines between rows of positive pointwise mutual information, each weighted by its support."""
    totals = shared.sum(axis=1) + 1e-3
    information = np.log(np.maximum(shared * shared.sum() / np.outer(totals, totals), 1))
    profiles = unit_rows(information * np.log1p(shared))
    return profiles @ profiles.T
