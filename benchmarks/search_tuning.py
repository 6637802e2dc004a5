"""Fits the hybrid's global weights on NFCorpus's training judgements, and prints them for search/hybrid.py.

Usage: python benchmarks/search_tuning.py RESULTS, where RESULTS is a run of the search target on NFCorpus
with an encoder. Needs VEG2VEC_DATA and the neural extra.
"""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from veg2vec.search import hybrid
from veg2vec.search.encoding import EncodedCorpus
from veg2vec.search.judgements import read_judgements, read_queries
from veg2vec.search.searcher import Searcher

NFCORPUS = Path(os.environ["VEG2VEC_DATA"]) / "search/nfcorpus"
KEPT, STEPS, BATCH = 48, 1000, 128
DISCOUNTS = 1 / torch.log2(torch.arange(10) + 2.0)
# NFCorpus counts an abstract as relevant when its page cites it, so a fit to it alone would follow the topic
# and let go of the question's own words. These floors keep an exact match or a synonym near the top.
FLOORS = {"words": 0.5, "names": 0.2, "coverage": 0.6}


@dataclass(frozen=True)
class Examples:
    """For each question, its best `KEPT` candidates. A gain is already divided by the ideal DCG."""

    signals: torch.Tensor
    likenesses: torch.Tensor
    gains: torch.Tensor
    questions: int


def gather(searcher: Searcher, encoded: EncodedCorpus | None, start: hybrid.Weights) -> Examples:
    index = searcher.index
    ids, allowed = index.papers["id"].to_pylist(), np.ones(len(index), bool)
    queries, judgements = read_queries(NFCORPUS / "queries.jsonl"), read_judgements(NFCORPUS / "qrels/train.tsv")
    signals, likenesses, gains = [], [], []
    for name, grades in judgements.items():
        question = index.parse(queries[name])
        if question.terms.nnz:
            found = hybrid.find_candidates(index, question, allowed, encoded)
            kept = np.argsort(-start.score(found))[:KEPT]
            signals.append(np.stack([found.signals[signal][kept] for signal in start.direct], axis=-1))
            likenesses.append(np.stack([found.likenesses[kind][np.ix_(kept, kept)] for kind in start.votes]))
            ideal = DISCOUNTS[: len(grades)].sum().item()
            gains.append([grades.get(ids[row], 0) / ideal for row in found.rows[kept]])
    tensors = [torch.tensor(np.array(part), dtype=torch.float32) for part in (signals, likenesses, gains)]
    tensors[1] *= 1 - torch.eye(KEPT)
    return Examples(*tensors, len(judgements))


def fit(examples: Examples, start: hybrid.Weights) -> tuple[hybrid.Weights, float]:
    """Climbs a smooth nDCG. The own vote is held, as it only sets the scale."""
    groups = start.voting, start.direct, start.votes
    logs = [torch.tensor([float(value) for value in group.values()]).log().requires_grad_() for group in groups]
    floors = torch.tensor([FLOORS.get(name, 0.01) for name in start.direct]).log()

    def score(batch: torch.Tensor) -> torch.Tensor:
        voting, direct, votes = (weights.exp() for weights in logs)
        shares = (examples.signals[batch] @ voting).softmax(dim=1)
        received = (examples.likenesses[batch] @ shares[:, None, :, None]).squeeze(-1).mT @ votes
        return examples.signals[batch] @ direct + received + start.own_vote * shares

    optimiser = torch.optim.Adam(logs, 0.06)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, STEPS)
    for batch in torch.randint(len(examples.gains), (STEPS, BATCH)):
        scores = score(batch)
        scores = 6 * scores / scores.std(dim=1).mean()
        ranks = 0.5 + torch.sigmoid(scores[:, None, :] - scores[:, :, None]).sum(dim=2)
        gained = examples.gains[batch] / torch.log2(1 + ranks) * torch.sigmoid((11 - ranks) / 3)
        optimiser.zero_grad()
        (-gained.sum(dim=1).mean()).backward()
        optimiser.step()
        schedule.step()
        logs[1].data.clamp_(min=floors)
    best = score(torch.arange(len(examples.gains))).topk(10).indices
    ndcg = (examples.gains.gather(1, best) @ DISCOUNTS).sum().item() / examples.questions
    fitted = (
        {name: round(value, 1) for name, value in zip(group, weights.exp().tolist(), strict=True)}
        for group, weights in zip(groups, logs, strict=True)
    )
    return hybrid.Weights(*fitted, start.own_vote), ndcg


if __name__ == "__main__":
    torch.manual_seed(0)
    searcher = Searcher(Path(sys.argv[1]))
    for encoded, start in ((None, hybrid.OWN_WEIGHTS), (searcher.encoded, hybrid.ENCODER_WEIGHTS)):
        weights, ndcg = fit(gather(searcher, encoded, start), start)
        print(f"nDCG@10 on train: {ndcg:.4f}\n{weights}")
