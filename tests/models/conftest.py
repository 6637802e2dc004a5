import numpy as np
import pytest

from veg2vec.text.tokenized import TokenizedText

TOPICS = ["berry", "grain", "legume", "spice"]


@pytest.fixture(scope="session")
def topic_text():
    """Each document draws on one topic, whose 20 words are spelled `berry0`, `berry1` and so on."""
    rng = np.random.default_rng(0)
    return TokenizedText.from_words(
        [f"{topic}{number}" for number in rng.integers(0, 20, 25)] for topic in rng.choice(TOPICS, 400)
    )


@pytest.fixture(scope="session")
def topic_purity():
    def purity(embeddings):
        """The share of each word's five nearest neighbours that have its topic."""
        topics = np.array([word.rstrip("0123456789") for word in embeddings.words])
        cosines = embeddings.unit_vectors @ embeddings.unit_vectors.T
        np.fill_diagonal(cosines, -2)
        return (topics[np.argsort(-cosines)[:, :5]] == topics[:, None]).mean()

    return purity
