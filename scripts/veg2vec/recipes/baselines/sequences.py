"""Sequences of unequal length, and an LSTM that reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from scipy.sparse import csr_array

from veg2vec.arrays import Float32s, Int64s
from veg2vec.text.tokenized import offsets_of


@dataclass(frozen=True)
class Sequences:
    """Sequence `i` is `items[offsets[i]:offsets[i + 1]]`, and each item is a row of some table of vectors."""

    items: Int64s
    offsets: Int64s

    @classmethod
    def of(cls, sequences: Iterable[Sequence[int]]) -> Self:
        arrays = [np.array(sequence, np.int64) for sequence in sequences]
        lengths = np.array([len(array) for array in arrays], np.int64)
        return cls(np.concatenate([np.zeros(0, np.int64), *arrays]), offsets_of(lengths))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def shares(self, table_rows: int) -> csr_array:
        """Sequences by table rows: the share of the sequence that each takes."""
        lengths = np.diff(self.offsets)
        weights = np.repeat(1 / lengths.clip(min=1), lengths).astype(np.float32)
        return csr_array((weights, self.items, self.offsets), shape=(len(self), table_rows), copy=True)

    def means(self, table: Float32s) -> Float32s:
        """The mean vector of each sequence; zero for an empty one."""
        return np.asarray(self.shares(len(table)) @ table, np.float32)

    def padded(self, rows: Int64s, limit: int, backwards: bool) -> tuple[Int64s, Int64s]:
        """The first `limit` items of these sequences, padded with -1, and their lengths."""
        lengths = np.minimum(self.offsets[rows + 1] - self.offsets[rows], limit)
        steps = np.arange(max(1, lengths.max()))
        positions = self.offsets[rows, None] + (lengths[:, None] - 1 - steps if backwards else steps)
        present = steps < lengths[:, None]
        padded = np.full(present.shape, -1)
        padded[present] = self.items[positions[present]]
        return padded, lengths


class SequenceReader(torch.nn.Module):
    """An LSTM's last state over fixed vectors. Padded batches train much faster on a CPU than packed ones."""

    table: torch.Tensor

    def __init__(
        self, sequences: Sequences, table: Float32s, size: int, limit: int, bidirectional: bool = False
    ) -> None:
        super().__init__()
        self._sequences, self._limit = sequences, limit
        # The added row is the padding.
        self.register_buffer("table", torch.from_numpy(np.pad(table, ((0, 1), (0, 0)))), persistent=False)
        self.directions = torch.nn.ModuleList(
            torch.nn.LSTM(table.shape[1], size, batch_first=True) for _ in range(1 + bidirectional)
        )

    def forward(self, rows: Int64s) -> torch.Tensor:
        last_states = []
        for backwards, lstm in enumerate(self.directions):
            items, lengths = self._sequences.padded(rows, self._limit, bool(backwards))
            states, _ = lstm(self.table[items])
            # The zeros in front are the state before any item, which an empty sequence keeps.
            last_states.append(torch.nn.functional.pad(states, (0, 0, 1, 0))[np.arange(len(rows)), lengths])
        return torch.cat(last_states, dim=1)
