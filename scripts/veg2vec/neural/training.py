"""Device choice, seeding and the training loop."""

import logging
import math
from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray

logger = logging.getLogger(__name__)


def choose_device() -> torch.device:
    """The GPU if there is one, else the CPU."""
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def prepare(seed: int, threads: int) -> torch.device:
    """Seed PyTorch and hold it to the job's threads. Call this before building a model."""
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    return choose_device()


def fit(
    model: torch.nn.Module,
    batch_loss: Callable[[NDArray[np.int64]], torch.Tensor],
    examples: int,
    *,
    epochs: int,
    batch_size: int,
    learning_rate: float,
    seed: int,
    weight_decay: float = 0.0,
    validate: Callable[[], float] | None = None,
) -> list[float]:
    """Minimise `batch_loss`, which is given shuffled example numbers, and return each epoch's loss.

    AdamW's learning rate falls linearly to zero. With `validate`, where higher is better, the model
    keeps the weights of its best epoch. It is left in evaluation mode.
    """
    batches = math.ceil(examples / batch_size)
    optimiser = torch.optim.AdamW(model.parameters(), lr=learning_rate, weight_decay=weight_decay, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, epochs * batches)
    rng = np.random.default_rng(seed)
    losses: list[float] = []
    best_score, best_weights = -math.inf, None
    for epoch in range(1, epochs + 1):
        model.train()
        total = 0.0
        for batch in np.array_split(rng.permutation(examples), batches):
            optimiser.zero_grad()
            loss = batch_loss(batch)
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            total += loss.item()
        losses.append(total / batches)
        logger.info("epoch %d of %d: loss %.4f", epoch, epochs, losses[-1])
        model.eval()
        if validate is not None:
            with torch.no_grad():
                score = validate()
            if score > best_score:
                best_score = score
                best_weights = {name: value.clone() for name, value in model.state_dict().items()}
    if best_weights is not None:
        model.load_state_dict(best_weights)
    return losses
