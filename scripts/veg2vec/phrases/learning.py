"""Scores candidate phrases as gensim's `Phrases` does, and joins those that pass."""

import string

import numpy as np
import pyarrow as pa

from veg2vec.arrays import Bools, Float64s
from veg2vec.config.phrases import PhrasesConfig
from veg2vec.phrases.counting import Candidates, count_candidates
from veg2vec.phrases.phraser import SCHEMA, Phraser
from veg2vec.text.tokenized import FIRST_WORD, TokenizedText
from veg2vec.words import NUMBER

# These score well in pairs such as "has been" and "showed that", which name nothing.
FUNCTION_WORDS = (
    "% about after against all also although among any are as at be because been before being between both but "
    "can could did do does during each either from further had has have here how however if into is it its less "
    "little many may might more most much must neither no nor not only other our over rather several should since "
    "so some still such than that their them there these they this those through thus under upon us very via was "
    "we were what when where whereas whether which while who whose will within without would yet"
)


def learn_phrases(text: TokenizedText, config: PhrasesConfig) -> tuple[Phraser, TokenizedText]:
    passes = [SCHEMA.empty_table()]
    for number in range(1, config.passes + 1):
        passes.append(_find_phrases(text, config, number))
        text = Phraser(passes[-1]).apply(text)
    return Phraser(pa.concat_tables(passes)), text.renumbered()


def _find_phrases(text: TokenizedText, config: PhrasesConfig, number: int) -> pa.Table:
    # Names stay whole, so that "garlic extract" still teaches the model about garlic.
    stands_alone = text.marks([*text.concepts, NUMBER, *([] if config.function_words else FUNCTION_WORDS.split())])
    is_connector = text.marks(set(config.connector_words) - text.concepts.keys())
    candidates = count_candidates(text, is_connector, config.min_count)
    scores = _scores(candidates, text, is_connector, config)
    cannot_start = stands_alone | text.marks(string.digits)
    passing = (scores > config.threshold) & ~cannot_start[candidates.first_words()]
    passing &= ~stands_alone[candidates.last_words()]

    parts = [[text.words[token] for token in candidates.tokens(key)] for key in candidates.keys[passing].tolist()]
    columns = {
        "phrase": ["_".join(words) for words in parts],
        "parts": parts,
        "pass": [number] * len(parts),
        "count": candidates.counts[passing],
        "score": scores[passing],
    }
    return pa.table(columns, SCHEMA).sort_by([("count", "descending"), ("phrase", "ascending")])


def _scores(candidates: Candidates, text: TokenizedText, is_connector: Bools, config: PhrasesConfig) -> Float64s:
    first, last = text.counts[candidates.first_words()], text.counts[candidates.last_words()]
    if config.scoring == "default":
        distinct_words = np.count_nonzero((text.counts * ~is_connector)[FIRST_WORD:])
        return (candidates.counts - config.min_count) / (first * last) * (distinct_words + candidates.distinct)
    total = text.counts[FIRST_WORD:].sum()
    together = candidates.counts / total
    return np.asarray(np.log(together / ((first / total) * (last / total))) / -np.log(together))
