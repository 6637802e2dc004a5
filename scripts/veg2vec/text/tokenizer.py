"""The one path from text to tokens, for abstracts and queries alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from veg2vec.lexicon.model import Lexicon
from veg2vec.text.chunks import Texts
from veg2vec.text.joining import Joiner
from veg2vec.text.senses import mark_other_senses
from veg2vec.text.splitting import WordSplitter
from veg2vec.text.tokenized import TokenizedText, offsets_of

# In capitals, a food name this short is nearly always an acronym: SAGE, PEA, TEA, OAT.
_LONGEST_ACRONYM = 4


class Tokenizer:
    def __init__(self, lexicon: Lexicon) -> None:
        names = lexicon.names
        is_exception = names["role"] == "exception"
        self._concepts = lexicon.token_concepts
        self._foods = {name: concept for name, concept in self._concepts.items() if lexicon.kinds[concept] == "food"}
        self._ambiguous = [name for name in names.loc[names["ambiguous"], "token"] if name in self._foods]
        self._acronyms = {name.upper() for name in self._foods if len(name) <= _LONGEST_ACRONYM}
        self._names = Joiner(_runs(names[~is_exception]))
        self._exception_runs = list(_runs(names[is_exception]))

    def tokenize(
        self,
        texts: Texts,
        titles: Texts | None = None,
        ids: Sequence[str] | None = None,
        assume_food: bool = False,
    ) -> TokenizedText:
        """`assume_food` takes an ambiguous name for the food without asking for context, as suits a query."""
        ids = list(map(str, range(len(texts)))) if ids is None else ids
        return self.tokenize_batches([(texts, titles, ids)], assume_food)

    def tokenize_batches(
        self, batches: Iterable[tuple[Texts, Texts | None, Sequence[str]]], assume_food: bool = False
    ) -> TokenizedText:
        text = self._names.join(self._split(batches, acronyms=set() if assume_food else self._acronyms))
        # After the names, so that "compared to date palm" keeps its date palm.
        text = self._exceptions_for(text).join(text)
        if not assume_food:
            text = mark_other_senses(text, self._foods, self._ambiguous)
        return replace(text, concepts=self._concepts).renumbered()

    @staticmethod
    def _split(batches: Iterable[tuple[Texts, Texts | None, Sequence[str]]], acronyms: set[str]) -> TokenizedText:
        splitter = WordSplitter(acronyms)
        all_ids: list[str] = []
        tokens, lengths = [np.zeros(0, np.int32)], [np.zeros(0, np.int64)]
        for texts, titles, ids in batches:
            batch_tokens, batch_lengths = splitter.split(texts, titles)
            tokens.append(batch_tokens)
            lengths.append(batch_lengths)
            all_ids += ids
        offsets = offsets_of(np.concatenate(lengths))
        return TokenizedText(all_ids, np.concatenate(tokens), offsets, list(splitter.index), {})

    def _exceptions_for(self, text: TokenizedText) -> Joiner:
        """The exceptions that could occur in the text, spelled as they are once names have been joined."""
        runs = [run for run in self._exception_runs if all(word in text.index for word in run[0])]
        spelled = self._names.join(TokenizedText.from_words(words for words, _ in runs))
        return Joiner((spelled.document(row), joined) for row, (_, joined) in enumerate(runs))


def _runs(names: pd.DataFrame) -> Iterator[tuple[list[str], str]]:
    for token, spellings in zip(names["token"], names["spellings"], strict=True):
        for spelling in spellings:
            yield spelling.split(), token
