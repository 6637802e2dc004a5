"""The kinds of link that are ranked, and the methods that rank them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Link:
    """For each concept of the `target` kind, concepts of the `subjects` kinds are ranked."""

    name: str
    subjects: tuple[str, ...]
    target: str


HEALTH = Link("subject-effect", ("food", "compound"), "effect")
CONTENT = Link("food-compound", ("food",), "compound")
RANKED = (HEALTH, CONTENT)
REPORTED = {
    HEALTH: HEALTH,
    Link("food-effect", ("food",), "effect"): HEALTH,
    Link("compound-effect", ("compound",), "effect"): HEALTH,
    CONTENT: CONTENT,
}
"""Each link of the backtest, and the ranking that holds its candidates."""

OURS = "veg2vec"
VIEWS = (OURS, "surprise")
"""Our two orders: the most likely first, and the most surprising for their popularity first."""
METHODS = ("random", "popularity", "cosine", "mat2vec", "abc", "counts", *VIEWS)
TODAY = "today"
"""In place of a year, the cutoff that takes in every abstract."""

MEANING = (
    "A probability is that of a future co-mention in an abstract, not of a health benefit. "
    '"New" means not co-mentioned in the kept abstracts of this corpus.'
)
