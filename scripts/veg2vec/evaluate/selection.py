"""Copies the winning model to `selected/`, with all that a query needs."""

import json
import logging
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from veg2vec.embeddings import Embeddings
from veg2vec.models.export import export_word2vec
from veg2vec.npy import save_array

logger = logging.getLogger(__name__)


def export_selected(
    leaderboard: Path,
    vectors: Sequence[Path],
    phrases: Sequence[Path],
    settings: Mapping[str, Any],
    folder: Path,
) -> None:
    """`vectors` and `phrases` list every model's and every training text's file. Queries follow `settings`."""
    winner = pd.read_parquet(leaderboard).query("selected")
    model_id, corpus = winner["model_id"].item(), winner["corpus"].item()
    (model,) = (path.parent for path in vectors if path.parent.name == model_id)
    (phrase_file,) = (path for path in phrases if path.parent.name == corpus)
    for source in (model / "vectors.parquet", model / "subwords.parquet", phrase_file):
        shutil.copyfile(source, folder / source.name)
    embeddings = Embeddings.load(model / "vectors.parquet")
    export_word2vec(embeddings, folder / "word2vec.bin")
    # Queries map this file into memory, which is far quicker than decoding Parquet.
    save_array(folder / "unit_vectors.npy", embeddings.unit_vectors)
    (folder / "settings.json").write_text(json.dumps({"model_id": model_id, **settings}), "utf-8")
    logger.info("Selected %s.", model_id)
