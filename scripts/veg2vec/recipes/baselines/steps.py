"""Skip-instructions: a vector for each step, learned by predicting the steps before and after it."""

import numpy as np
import torch
from scipy.sparse import block_diag, csr_array, eye_array

from veg2vec.arrays import Float32s, Int64s
from veg2vec.neural.training import fit
from veg2vec.recipes.baselines.sequences import SequenceReader, Sequences
from veg2vec.recipes.baselines.words import RecipeWords

_MAX_WORDS = 50
_PREDICTED_WORDS = 2000
_BATCH = 128


def learn_step_vectors(
    words: RecipeWords, training_recipes: Int64s, size: int, epochs: int, seed: int, device: torch.device
) -> Float32s:
    """One row per step of the whole collection, from an encoder that saw only the training recipes."""
    owners = np.repeat(np.arange(len(words.instructions)), np.diff(words.instructions.offsets))
    examples = np.flatnonzero(np.isin(owners, training_recipes))
    if not len(examples):
        return np.zeros((len(words.steps), size), np.float32)
    targets = _targets(words)
    neighbours = neighbouring_steps(words.instructions)
    encoder = SequenceReader(words.steps, words.word_vectors, size, _MAX_WORDS)
    decoders = torch.nn.ModuleList(torch.nn.Linear(size, targets.shape[1]) for _ in neighbours)

    def batch_loss(batch: Int64s) -> torch.Tensor:
        steps = examples[batch]
        states = encoder(steps)
        losses = [
            torch.nn.functional.cross_entropy(decoder(states), states.new_tensor(targets[others[steps]].toarray()))
            for decoder, others in zip(decoders, neighbours, strict=True)
        ]
        return torch.stack(losses).mean()

    model = torch.nn.ModuleList([encoder, decoders]).to(device)
    fit(model, batch_loss, len(examples), epochs=epochs, batch_size=_BATCH, learning_rate=1e-2, seed=seed)
    with torch.no_grad():
        batches = np.split(np.arange(len(words.steps)), range(_BATCH, len(words.steps), _BATCH))
        return np.concatenate([encoder(batch).cpu().numpy() for batch in batches])


def neighbouring_steps(instructions: Sequences) -> tuple[Int64s, Int64s]:
    """The step before and after each. The two numbers past the last step are the start and end markers."""
    steps = instructions.items
    before = np.where(np.isin(steps, instructions.offsets), len(steps), steps - 1)
    after = np.where(np.isin(steps + 1, instructions.offsets), len(steps) + 1, steps + 1)
    return before, after


def _targets(words: RecipeWords) -> csr_array:
    """Each step as a distribution over the commonest words, followed by the two markers."""
    shares = words.steps.shares(len(words.word_vectors))[:, :_PREDICTED_WORDS]
    return csr_array(block_diag([shares, eye_array(2, dtype=np.float32)]))
