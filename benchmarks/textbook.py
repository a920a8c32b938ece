"""Decomposable Attention as it is usually written: padded token sequences, float32."""

import random

import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from factmask.datasets.labels import STANCES
from factmask.models.token_runs import END
from factmask.vectors.embedding import embed


class Textbook(nn.Module):
    def __init__(self, vectors, hidden, dropout):
        super().__init__()

        def layer(inputs):
            return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(dropout))

        self.embed = nn.Sequential(
            nn.Embedding.from_pretrained(vectors), nn.Linear(vectors.shape[1], hidden)
        )
        self.attend = nn.Sequential(layer(hidden), layer(hidden))
        self.compare = nn.Sequential(layer(2 * hidden), layer(hidden))
        self.aggregate = nn.Sequential(layer(2 * hidden), nn.Linear(hidden, len(STANCES)))

    def forward(self, claim, evidence):
        def pooled(own, own_ids, other, other_ids, similarity):
            attention = similarity.masked_fill(other_ids[:, None, :] == 0, -torch.inf).softmax(2)
            compared = self.compare(torch.cat([own, attention @ other], dim=2))
            return (compared * (own_ids > 0)[:, :, None]).sum(dim=1)

        a, b = self.embed(claim), self.embed(evidence)
        similarity = self.attend(a) @ self.attend(b).mT
        sides = [
            pooled(a, claim, b, evidence, similarity),
            pooled(b, evidence, a, claim, similarity.mT),
        ]
        return self.aggregate(torch.cat(sides, dim=1))


class Runner:
    def __init__(self, sets, setup):
        ids = {"": 0}

        def encode(text):
            return torch.tensor([ids.setdefault(t, len(ids)) for t in [*text.lower().split(), END]])

        self.rows = {
            name: [
                (encode(claim), encode(evidence), STANCES.index(label))
                for claim, evidence, label in pairs.select("claim", "evidence", "label").rows()
            ]
            for name, pairs in sets.items()
        }
        self.settings = setup.settings
        vectors = torch.tensor(embed(list(ids), setup.vectors, setup.seed))
        self.model = Textbook(vectors, self.settings.hidden_size, self.settings.dropout)
        self.optimizer = torch.optim.Adam(self.model.parameters())

    def train_epoch(self, name):
        self.model.train()
        for claim, evidence, labels in self._batches(name):
            self.optimizer.zero_grad()
            nn.functional.cross_entropy(self.model(claim, evidence), labels).backward()
            self.optimizer.step()

    @torch.inference_mode()
    def predict(self, name):
        self.model.eval()
        return [
            self.model(claim, evidence).softmax(1) for claim, evidence, _ in self._batches(name)
        ]

    def _batches(self, name):
        rng, size = random.Random(0), self.settings.batch_size
        rows = sorted(self.rows[name], key=lambda row: len(row[1]) * rng.uniform(0.9, 1.1))
        for start in range(0, len(rows), size):
            *sides, labels = zip(*rows[start : start + size], strict=True)
            yield *(pad_sequence(side, batch_first=True) for side in sides), torch.tensor(labels)
