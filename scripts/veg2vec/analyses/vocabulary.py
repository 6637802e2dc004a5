"""The selected model's words, grouped into the terms that analyses ask about."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from veg2vec.arrays import Float32s
from veg2vec.embeddings import unit_rows
from veg2vec.evaluate.selected import LONGEST_TERM, SelectedModel

NAMINGS = ("common", "scientific")
OTHER = "other"
"""The kind of a term that the model knows and the lexicon does not."""


class Vocabulary:
    """A term is a concept with at least one name in the model, or another word of the model."""

    def __init__(self, model: SelectedModel, rare_below: int, asked: Iterable[str] = ()) -> None:
        self.model = model
        lexicon = model.lexicon
        names = lexicon.names[lexicon.names["token"].isin(model.name_rows) & (lexicon.names["role"] != "exception")]
        rows = [
            (concept, lexicon.kinds[concept], role, token)
            for concept, role, token in names[["concept", "role", "token"]].to_numpy()
        ]
        present = set(names["concept"])
        self._terms = {name: self._resolve(name, present) for name in dict.fromkeys(asked)}
        others = sorted({term for term in self._terms.values() if term and term not in lexicon.kinds})
        rows += [(word, OTHER, "name", word) for word in others]
        rows_of = model.name_rows | {word: model.rows[word] for word in others}
        table = pd.DataFrame(rows, columns=["term", "kind", "role", "word"], dtype="str")
        table["row"] = np.array([rows_of[word] for word in table["word"]], np.int64)
        table["count"] = model.counts[table["row"]]
        table["rare"] = table["count"] < rare_below
        self.names = table.sort_values(["count", "word"], ascending=[False, True], ignore_index=True)

    def _resolve(self, name: str, present: set[str]) -> str | None:
        if len(name) > LONGEST_TERM:
            return None
        if concept := self.model.lexicon.concept_named(name):
            return concept if concept in present else None
        word = self.model.find(name)
        return word and self.model.lexicon.token_concepts.get(word, word)

    def term(self, asked: str) -> str | None:
        """The term for one of the `asked` names, if the model has any word for it."""
        return self._terms[asked]

    def of_kind(self, *kinds: str) -> list[str]:
        return sorted(set(self.names.loc[self.names["kind"].isin(kinds), "term"]))

    @cached_property
    def main_names(self) -> pd.DataFrame:
        """One word per term: its own name, unless that is rare and another is commoner."""
        return _best(self.names)

    def named(self, naming: str) -> pd.DataFrame:
        """One common or scientific name for each food that has one, and the other words under both."""
        names = self.names
        of_this_naming = (names["role"] == "species") == (naming == "scientific")
        return _best(names[((names["kind"] == "food") & of_this_naming) | (names["kind"] == OTHER)])

    def unit_vectors(self, names: pd.DataFrame) -> Float32s:
        return self.model.unit_vectors[names["row"].to_numpy()]

    def term_vectors(self, terms: Sequence[str]) -> Float32s:
        """The mean direction of each term's words, weighted by their counts."""
        names = self.names[self.names["term"].isin(terms)]
        sums = np.zeros((len(terms), self.model.unit_vectors.shape[1]), np.float32)
        weighted = self.unit_vectors(names) * names[["count"]].to_numpy(np.float32)
        np.add.at(sums, pd.Index(terms).get_indexer(pd.Index(names["term"])), weighted)
        return unit_rows(sums)

    def trusted_names(self, terms: Sequence[str]) -> pd.DataFrame:
        """Every name of each term, but a rare one only where the term has nothing better."""
        names = self.names[self.names["term"].isin(terms)]
        return names[~names["rare"] | ~names["term"].duplicated()]


def _best(names: pd.DataFrame) -> pd.DataFrame:
    passed_over = (names["role"] != "name") | names["rare"]
    ordered = names.loc[passed_over.sort_values(kind="stable").index]
    return ordered.drop_duplicates("term").set_index("term").sort_index()


def shortlist(ranking: pd.DataFrame, by: str, top: int) -> pd.DataFrame:
    """Rank the rows and keep the `top`, and as many more as it takes to have `top` that are not rare."""
    ranked = ranking.sort_values(by, ascending=False, kind="stable").assign(rank=np.arange(len(ranking)) + 1)
    trusted = ~ranked["rare"]
    return ranked[(ranked["rank"] <= top) | (trusted & (trusted.cumsum() <= top))]
