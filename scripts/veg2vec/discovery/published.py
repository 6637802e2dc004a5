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
    # PubMed drops terms that it has never seen, with a warning. If one side lost all, the hits are the other's.
    doubtful = table[(table["warnings"] != "") & (table["pubmed_hits"] > 0)]
    concepts = sorted({*doubtful["subject"], *doubtful["target"]})
    alone = count_hits([terms[concept] for concept in concepts], config)["count"]
    unseen = [concept for concept, hits in zip(concepts, alone, strict=True) if not hits]
    table.loc[table["subject"].isin(unseen) | table["target"].isin(unseen), "pubmed_hits"] = 0
    return table.assign(published=table["pubmed_hits"] > 0)
