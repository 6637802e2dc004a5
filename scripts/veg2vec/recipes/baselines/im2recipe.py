"""The joint embedding of Salvador et al. (2017), on frozen image features."""

import math

import torch
from torch.nn.functional import cross_entropy, normalize

from veg2vec.arrays import Float32s, Int64s
from veg2vec.config.recipes import BaselinesConfig
from veg2vec.recipes.baselines.classes import NO_CLASS
from veg2vec.recipes.baselines.sequences import SequenceReader
from veg2vec.recipes.baselines.words import RecipeWords
from veg2vec.recipes.joint import Centring, JointModel

MARGIN = 0.1
MATCHING_SHARE = 0.2
_MAX_ITEMS = 20


class Im2Recipe(JointModel):
    """Reads recipes by their row. Without `classes`, it is the ablation that lacks the regulariser."""

    learning_rate = 2e-3
    batch_size = 128

    def __init__(
        self,
        photo_size: int,
        words: RecipeWords,
        step_vectors: Float32s,
        classes: Int64s | None,
        config: BaselinesConfig,
    ) -> None:
        super().__init__()
        size = config.hidden_size
        self._classes, self._class_weight = classes, config.class_weight
        self.ingredients = SequenceReader(words.ingredients, words.name_vectors, size, _MAX_ITEMS, bidirectional=True)
        self.instructions = SequenceReader(words.instructions, step_vectors, size, _MAX_ITEMS)
        self.recipe_map = torch.nn.Linear(3 * size, config.joint_size)
        self.centring = Centring(photo_size)
        self.photo_map = torch.nn.Linear(photo_size, config.joint_size, bias=False)
        if classes is not None:
            self.classifier = torch.nn.Linear(config.joint_size, max(1, classes.max() + 1))

    def start_from(self, features: Float32s, inputs: Int64s) -> None:
        self.centring.centre_on(features)

    def map_photos(self, features: Float32s) -> torch.Tensor:
        return normalize(self.photo_map(self.centring(features)))

    def map_recipes(self, inputs: Int64s) -> torch.Tensor:
        return normalize(self.recipe_map(torch.cat([self.ingredients(inputs), self.instructions(inputs)], dim=1)))

    def loss(self, features: Float32s, inputs: Int64s) -> torch.Tensor:
        photos, recipes = self.map_photos(features), self.map_recipes(inputs)
        loss = cosine_margin_loss(photos @ recipes.T)
        if self._classes is None:
            return loss
        labels = torch.from_numpy(self._classes[inputs]).to(photos.device).repeat(2)
        # Unit vectors have tiny entries, and would keep the classifier near chance for most of a short run.
        logits = self.classifier(torch.cat([photos, recipes]) * math.sqrt(photos.shape[1]))
        return loss + self._class_weight * cross_entropy(logits, labels, ignore_index=NO_CLASS, reduction="none").mean()


def cosine_margin_loss(cosines: torch.Tensor) -> torch.Tensor:
    """The paper draws a fifth of its pairs matching; this is that loss's mean over all pairs of a batch."""
    matching = torch.eye(len(cosines), dtype=torch.bool, device=cosines.device)
    apart = (cosines[~matching] - MARGIN).relu().mean()
    return MATCHING_SHARE * (1 - cosines[matching]).mean() + (1 - MATCHING_SHARE) * apart
