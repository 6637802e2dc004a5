"""Settings of the evaluation."""

from typing import Annotated, Literal

from pydantic import PositiveInt

from veg2vec.config.base import OneOrMany, Section, UserPath

AnalogyMethod = Literal["3cosadd", "3cosmul"]


class EvaluationConfig(Section):
    """How models are scored, and so which one is selected."""

    grammar: UserPath | None = None
    """An analogy file whose "gram" sections test grammar. By default, the one that gensim ships."""
    analogies: Annotated[list[UserPath], OneOrMany] = []
    """Your analogy files: a ": section" line, then four terms per line."""
    word_pairs: Annotated[list[UserPath], OneOrMany] = []
    """Your files of two terms and a rating of their similarity per line."""
    analogy_method: AnalogyMethod = "3cosadd"
    """How three cosines combine into an answer: 3cosadd or 3cosmul."""
    min_count: PositiveInt = 5
    """A question is asked only if each of its words occurs this often in the corpus."""
