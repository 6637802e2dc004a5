"""The training texts and their phrases."""

from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from veg2vec.lexicon.model import Lexicon
from veg2vec.report.blocks import Section, Stats, Table, Text
from veg2vec.text.tokenized import FIRST_WORD

EXPORTED_PHRASES = 2000


def build(results: Path) -> Section:
    lexicon = Lexicon.load(results / "lexicon")
    vocabulary = pd.read_parquet(results / "text/vocabulary.parquet", columns=["count", "concept"])
    found = vocabulary["concept"].dropna().drop_duplicates().map(lexicon.kinds).value_counts()
    listed = lexicon.concepts["kind"].value_counts()
    corpora = sorted(set(pd.read_parquet(results / "evaluation/leaderboard.parquet")["corpus"]))
    texts = pd.DataFrame([_describe(results / "phrases" / corpus) for corpus in corpora])
    phrases = pd.read_parquet(results / "selected/phrases.parquet", columns=["phrase", "count", "score", "pass"])
    phrases["phrase"] = phrases["phrase"].str.replace("_", " ")
    return Section(
        "Words and phrases",
        [
            Stats(
                {"words read": int(vocabulary["count"][FIRST_WORD:].sum())}
                | {f"{kind}s named": f"{found.get(kind, 0):,} of {total:,}" for kind, total in listed.items()}
            ),
            Text(
                "Each name in the lexicon is one token, however rare. Other words are joined into a phrase when "
                "they stand together far more often than chance would put them."
            ),
            Table("training_texts", texts, "The texts that the models were trained on."),
            Table(
                "phrases",
                phrases.nlargest(EXPORTED_PHRASES, "count"),
                "The commonest learned phrases in the selected model's text.",
                rows=12,
            ),
        ],
        methods=(
            f"Names of {len(lexicon.concepts):,} concepts were joined into single tokens, and {len(phrases):,} "
            "further phrases were learned from co-occurrence."
        ),
    )


def _describe(folder: Path) -> dict[str, str | int]:
    counts = pd.read_parquet(folder / "vocabulary.parquet", columns=["count"])["count"][FIRST_WORD:]
    return {
        "text": f"{folder.name} abstracts",
        "abstracts": pq.read_metadata(folder / "tokens.parquet").num_rows,
        "tokens": int(counts.sum()),
        "distinct tokens": len(counts),
        "learned phrases": pq.read_metadata(folder / "phrases.parquet").num_rows,
    }
