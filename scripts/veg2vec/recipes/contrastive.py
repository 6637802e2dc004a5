"""The default model: a light map on each side of pretrained features, with a contrastive loss."""

from pathlib import Path

import torch
from torch.nn.functional import cross_entropy, normalize

from veg2vec.arrays import Float32s
from veg2vec.neural.weights import save_weights
from veg2vec.recipes.joint import Centring, JointModel

JOINT_SIZE = 512
DROPOUT = 0.3


class ContrastiveModel(JointModel):
    """`aligned` features already share a space, so training starts from it and learns only a correction."""

    weight_decay = 1.0
    batch_size = 512

    def __init__(self, photo_size: int, text_size: int, aligned: bool) -> None:
        super().__init__()
        self.photos, self.texts = _Side(photo_size, aligned), _Side(text_size, aligned)
        self._aligned = aligned
        self.learning_rate, self._temperature = (1e-4, 0.015) if aligned else (3e-3, 0.1)
        self._settings = {"photo_size": photo_size, "text_size": text_size, "aligned": aligned}

    def save(self, path: Path) -> None:
        save_weights(self, path, self._settings)

    def start_from(self, features: Float32s, inputs: Float32s) -> None:
        # Centring would distort a space that is already shared.
        if not self._aligned:
            self.photos.centring.centre_on(features)
            self.texts.centring.centre_on(inputs)

    def map_photos(self, features: Float32s) -> torch.Tensor:
        return self.photos.forward(features)

    def map_recipes(self, inputs: Float32s) -> torch.Tensor:
        return self.texts.forward(inputs)

    def loss(self, features: Float32s, inputs: Float32s) -> torch.Tensor:
        logits = self.map_photos(features) @ self.map_recipes(inputs).T / self._temperature
        partners = torch.arange(len(logits), device=logits.device)
        return (cross_entropy(logits, partners) + cross_entropy(logits.T, partners)) / 2


class _Side(torch.nn.Module):
    def __init__(self, size: int, aligned: bool) -> None:
        super().__init__()
        self._aligned = aligned
        self.centring = Centring(size)
        self.dropout = torch.nn.Dropout(DROPOUT)
        self.linear = torch.nn.Linear(size, size if aligned else JOINT_SIZE, bias=False)
        if aligned:
            torch.nn.init.zeros_(self.linear.weight)

    def forward(self, features: Float32s) -> torch.Tensor:
        centred = self.centring(features)
        mapped = self.linear(self.dropout(centred))
        return normalize(mapped + centred if self._aligned else mapped)
