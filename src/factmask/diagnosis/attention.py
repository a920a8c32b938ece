"""What a Decomposable Attention model attends to in the evidence."""

from pathlib import Path

import polars as pl
import torch

from factmask.augmentation.pipeline import as_read
from factmask.datasets.labels import LabelSpace
from factmask.errors import InputError
from factmask.models.bags import Bags
from factmask.models.card import Card
from factmask.models.decomposable_attention import inference, model
from factmask.models.interface import Setup
from factmask.models.token_runs import END
from factmask.vectors.store import Vectors

_TOP_WORDS = 3


def load_verifier(
    card: Path, weights: Path, vectors: Vectors, device: str
) -> model.DecomposableAttention:
    described = Card.read(card)
    if described.method.module != model.__name__:
        problem = (
            f"is of the model {described.method.model}, whose attention cannot be read. "
            "Let methods.da be decomposable_attention, and give that model another method's name."
        )
        raise InputError(card, None, problem)
    setup = Setup(described.method.typed_settings, vectors, described.seed, device)
    return model.load(described.read_weights(weights), setup)


@torch.inference_mode()
def evidence_attention(verifier: model.DecomposableAttention, pairs: pl.DataFrame) -> pl.DataFrame:
    """`row`, `word` and `weight`: the attention on one occurrence of each evidence word.

    It is summed over the claim's tokens. The end tokens neither give nor get any. Words are in
    lower case, and each pair's come by falling weight.
    """
    bags = Bags.of(as_read(pairs, verifier.setup.settings))
    end = bags.vocabulary.index(END)
    equations = verifier.network.equations()
    table = equations.table(verifier.vectors(bags))
    found = [pl.DataFrame(schema={"row": pl.Int64, "token": pl.Int64, "weight": pl.Float32})]
    for rows, claim, evidence in inference.batches(bags, verifier.device):
        to_evidence, _ = equations.attention(table, claim, evidence)
        givers = claim.counts * (claim.tokens != end)
        weights = (givers[:, None, :] @ to_evidence).squeeze(1) / evidence.counts
        real = (evidence.counts > 0) & (evidence.tokens != end)
        columns = {
            "row": rows[real.nonzero()[:, 0].cpu().numpy()],
            "token": evidence.tokens[real].cpu().numpy(),
            "weight": weights[real].cpu().numpy(),
        }
        found.append(pl.DataFrame(columns))
    words = pl.lit(pl.Series(bags.vocabulary)).gather(pl.col("token"))
    frame = pl.concat(found).select("row", word=words, weight="weight")
    return frame.sort("row", "weight", "word", descending=[False, True, False])


def top_words(
    verifier: model.DecomposableAttention, pairs: pl.DataFrame, space: LabelSpace
) -> pl.DataFrame:
    """Each pair's `id`, whether the model gets it `right`, and its most attended `words`."""
    top = evidence_attention(verifier, pairs).group_by("row").agg(pl.col("word").head(_TOP_WORDS))
    right = space.probabilities(verifier.predict(pairs)).argmax(1) == space.gold(pairs["label"])
    return (
        pairs.select("id", row=pl.int_range(pl.len()), right=pl.Series(right))
        .join(top, on="row", how="left", maintain_order="left")
        .select("id", "right", words=pl.col("word").fill_null([]))
    )
