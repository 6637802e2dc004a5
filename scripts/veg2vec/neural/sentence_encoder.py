"""Texts as unit vectors, from a pretrained encoder that pools by the mean."""

from collections.abc import Sequence
from pathlib import Path

import huggingface_hub
import numpy as np
import torch
import transformers

from veg2vec.arrays import Float32s
from veg2vec.errors import InputError
from veg2vec.neural.training import choose_device
from veg2vec.progress import progress

MAX_TOKENS = 256
# On a CPU, small batches stay in the cache and need little padding.
_CPU_BATCH, _GPU_BATCH = 8, 128


class SentenceEncoder:
    """A model from the Hugging Face Hub or from a folder. Longer texts are cut at `MAX_TOKENS`."""

    def __init__(self, model: str | Path) -> None:
        transformers.logging.disable_progress_bar()
        try:
            local = _is_local(str(model))
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(model, local_files_only=local)
            # Other weight formats are pickles, which run code when loaded.
            network = transformers.AutoModel.from_pretrained(
                model, local_files_only=local, use_safetensors=True, dtype=torch.float32
            )
        except (OSError, ValueError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"cannot load the sentence encoder '{model}': {cause}") from error
        self._tokenizer.model_max_length = min(MAX_TOKENS, self._tokenizer.model_max_length)
        self._device = choose_device()
        self._network = network.to(self._device).eval()

    @property
    def dimensions(self) -> int:
        return int(self._network.config.hidden_size)

    def save(self, folder: Path) -> None:
        """Write a copy that loads without a network."""
        self._tokenizer.save_pretrained(folder)
        self._network.save_pretrained(folder)

    def encode(self, texts: Sequence[str]) -> Float32s:
        """One row per text."""
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        by_length = np.argsort([len(text) for text in texts], kind="stable")
        size = _CPU_BATCH if self._device.type == "cpu" else _GPU_BATCH
        batches = [by_length[start : start + size] for start in range(0, len(texts), size)]
        # Where the processor has bfloat16, it halves the time of a long job and barely moves the vectors.
        halved = len(batches) > 1 and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
        with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16, enabled=halved):
            for batch in progress(batches, "Encoding", len(batches)):
                vectors[batch] = self._encode_batch([texts[row] for row in batch])
        return vectors

    def _encode_batch(self, texts: list[str]) -> Float32s:
        inputs = self._tokenizer(texts, truncation=True, padding=True, return_tensors="pt")
        states = self._network(**inputs.to(self._device)).last_hidden_state.float()
        sums = (states * inputs["attention_mask"].unsqueeze(-1)).sum(dim=1)
        return torch.nn.functional.normalize(sums, dim=1).cpu().numpy()


def _is_local(model: str) -> bool:
    """Asks the Hub once about a model that is not, since an offline download retries for a minute."""
    if Path(model).is_dir() or isinstance(huggingface_hub.try_to_load_from_cache(model, "model.safetensors"), str):
        return True
    try:
        huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(model, "config.json"))
    except Exception as error:  # Its HTTP library, and so its errors, differ between releases.
        raise OSError(
            f"it is no folder, and the Hugging Face Hub did not supply it ({type(error).__name__})"
        ) from error
    return False
