"""The selected model and plain skip-gram, beside the ten sections that the original Veg2vec published.

Usage: python benchmarks/training_scores.py RESULTS, after running benchmarks/real_corpus.yaml
"""

import sys
from pathlib import Path

import pandas as pd

from veg2vec.config.embeddings import ModelSpec
from veg2vec.evaluate.halves import REPORT

PLAIN = ModelSpec(model="skipgram", corpus="all").model_id
# Its family-genus section asks our genus-family questions the other way round.
ORIGINAL = {
    "common-family": 0.412,
    "common-genus": 0.106,
    "common-species": 0.326,
    "genus-family": 0.179,
    "gram2-opposite": 0.372,
    "gram3-comparative": 0.537,
    "gram4-superlative": 0.455,
    "gram5-present-participle": 0.218,
    "gram7-past-tense": 0.296,
    "gram9-plural-verbs": 0.538,
}


def main(results: Path) -> None:
    selected = pd.read_parquet(results / "evaluation/leaderboard.parquet").query("selected")["model_id"].item()
    scores = pd.read_parquet(results / "evaluation/scores.parquet").query(f"half == {REPORT!r}")
    plain, best = (scores[scores["model_id"] == model].set_index("measure") for model in (PLAIN, selected))
    table = pd.DataFrame(
        {
            "plain": plain["score"],
            "selected": best["score"],
            "original": pd.Series(ORIGINAL),
            "questions": best["questions"],
            "plain coverage": plain["coverage"],
            "selected coverage": best["coverage"],
        },
        index=best.index,
    )
    print(f"Selected: {selected}\n{table.round(3).to_string(na_rep='')}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
