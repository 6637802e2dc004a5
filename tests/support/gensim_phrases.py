"""gensim's phrase detection, run as veg2vec's is."""

from gensim.models.phrases import Phrases

# A delimiter per pass, since gensim splits phrases on it again when it freezes them.
DELIMITERS = "\x01\x02\x03\x04\x05"


def gensim_phrases(sentences, config):
    for delimiter in DELIMITERS[: config.passes]:
        frozen = Phrases(
            sentences,
            min_count=config.min_count,
            threshold=config.threshold,
            scoring=config.scoring,
            connector_words=frozenset(config.connector_words),
            delimiter=delimiter,
        ).freeze()
        sentences = [frozen[sentence] for sentence in sentences]
    return sentences


def with_underscores(sentences):
    table = str.maketrans(dict.fromkeys(DELIMITERS, "_"))
    return [[word.translate(table) for word in sentence] for sentence in sentences]
