"""Settings of the search stage."""

from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from veg2vec.config.asking import AUTOMATIC, LONGEST_QUESTION
from veg2vec.config.base import OneOrMany, Section, UserPath

_Question = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUESTION)]


class SearchConfig(Section):
    """Evidence search."""

    questions: Annotated[list[_Question], OneOrMany] = Field([])
    """Questions that every method answers, side by side, in a table and in the report."""
    top: int = Field(5, ge=1, le=1000)
    """Answers per question and method."""
    queries: UserPath | None = None
    """More questions, in a BEIR queries.jsonl, a TREC topics file or a table with the columns id and text."""
    judgements: UserPath | None = None
    """BEIR or TREC relevance judgements. With them, `queries` score the methods and are not quoted."""
    encoder: UserPath | None = AUTOMATIC
    """A sentence encoder's name or folder; none; or auto: MiniLM, with the neural extra, to 10,000 papers."""
    duplicate_distance: float = Field(0.45, ge=0, lt=1)
    """Near-duplicates lie within this share of the usual Word Mover's Distance between two abstracts."""

    @model_validator(mode="after")
    def _judgements_need_queries(self) -> Self:
        if self.judgements and not self.queries:
            raise ValueError("judgements need queries, the file with the questions that were judged")
        return self
