"""Whether PubMed as a whole already has what this corpus lacks."""

import pandas as pd

from veg2vec.config.sources import PubmedConfig
from veg2vec.discovery.hypotheses import shortlist
from veg2vec.discovery.links import HEALTH
from veg2vec.lexicon.model import Lexicon
from veg2vec.pubmed.counting import count_hits
from veg2vec.pubmed.queries import concept_queries


def count_published(ranking: pd.DataFrame, lexicon: Lexicon, top: int, config: PubmedConfig) -> pd.DataFrame:
    """PubMed's hits for the first `top` hypotheses of each effect and view."""
    pairs = shortlist(ranking[ranking["link"] == HEALTH.name], top)[["subject", "target"]]
    terms = concept_queries(lexicon)
    counts = count_hits([f"{terms[subject]} AND {terms[target]}" for subject, target in pairs.to_numpy()], config)
    table = pairs.join(counts.rename(columns={"count": "pubmed_hits"}))
    return table.assign(published=table["pubmed_hits"] > 0)
