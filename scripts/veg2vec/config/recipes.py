"""Settings of the recipes stage."""

from pydantic import Field

from veg2vec.config.base import Section, UserPath


class BaselinesConfig(Section):
    """The published im2recipe model and CCA, scored beside the default model."""

    enabled: bool = True
    """Queries do not need them."""
    backbone: UserPath = "microsoft/resnet-50"
    """Their image model: a name on the Hugging Face Hub, or a folder."""
    word_size: int = Field(default=100, ge=1, le=2000)
    """The size of the word2vec vectors."""
    hidden_size: int = Field(default=128, ge=1, le=4096)
    """The size of each LSTM's state."""
    joint_size: int = Field(default=512, ge=1, le=4096)
    """The size of the joint space."""
    step_epochs: int = Field(default=2, ge=1)
    """Epochs of predicting each instruction's neighbours."""
    epochs: int = Field(default=12, ge=1)
    """Epochs of the joint model; the best on the validation pairs is kept."""
    class_weight: float = Field(default=0.02, gt=0)
    """The weight of the dish classifier's loss."""


class RecipesConfig(Section):
    """Photo to recipe and back; needs the neural extra."""

    data: UserPath | None = None
    """A folder with layer1.json, layer2.json and images/, or a CSV with image paths."""
    backbone: UserPath = "google/siglip-base-patch16-224"
    """The image model, by name or folder; facebook/dinov2-small and microsoft/resnet-50 also work."""
    text_encoder: UserPath = "sentence-transformers/all-MiniLM-L6-v2"
    """Reads the recipes if the backbone cannot read text itself."""
    shards: int = Field(default=2, ge=1, le=1000)
    """How many jobs share the computing of features."""
    epochs: int = Field(default=20, ge=1)
    """Epochs of the default model; the best on the validation pairs is kept."""
    seed: int = Field(default=1, ge=0, lt=2**32)
    """Fixes the training and the draws of test pairs."""
    baselines: BaselinesConfig = BaselinesConfig()
