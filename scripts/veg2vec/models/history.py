"""The record of a training run, and the check that it has not diverged."""

import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from veg2vec.config.embeddings import ModelSpec
from veg2vec.errors import InputError


class DivergenceError(InputError):
    def __init__(self, spec: ModelSpec, symptom: str) -> None:
        super().__init__(f"model {spec.model_id} diverged: {symptom}; lower its alpha (now {spec.alpha})")


class History:
    """Loss and wall time per epoch. The first epoch includes the preparation, and the last the finishing."""

    def __init__(self, spec: ModelSpec) -> None:
        self.spec = spec
        self.losses: list[float | None] = []
        self.seconds: list[float] = []
        self._since = time.perf_counter()

    def end_epoch(self, loss: float | None) -> None:
        now = time.perf_counter()
        self.losses.append(loss)
        self.seconds.append(now - self._since)
        self._since = now
        if loss is not None and not np.isfinite(loss):
            raise DivergenceError(self.spec, f"its loss is {loss} in epoch {len(self.losses)}")

    def finish(self) -> None:
        self.seconds[-1] += time.perf_counter() - self._since

    def check_against(self, untrained_loss: float) -> None:
        """Refuse a model that saw no word pair, or that ends up clearly worse than one that knows nothing."""
        if all(loss is None for loss in self.losses):
            raise InputError(
                "the training text is too small: min_count and sample leave no two words together; "
                "add text, lower min_count or set sample to 0"
            )
        loss = self.losses[-1]
        if loss is not None and loss > 1.05 * untrained_loss + 0.01:
            raise DivergenceError(self.spec, f"its loss rose from {untrained_loss:.3g} to {loss:.3g}")

    def save(self, path: Path) -> None:
        epochs = len(self.losses)
        columns = {
            "epoch": np.arange(1, epochs + 1),
            "loss": pa.array(self.losses, pa.float64()),
            "seconds": self.seconds,
            "workers": np.full(epochs, self.spec.threads),
        }
        pq.write_table(pa.table(columns), path)
