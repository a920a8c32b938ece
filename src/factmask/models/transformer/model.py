"""The transformer as the workflow sees it. A model folder needs no download to be used."""

import json
from typing import Any, Self

import numpy as np
import polars as pl
import torch

from factmask.datasets.labels import STANCES
from factmask.errors import FactmaskError
from factmask.hardware import seeded
from factmask.masking.shared.tags import TAG_MARK
from factmask.models.interface import Setup, Weights
from factmask.models.transformer.examples import PieceExamples, closed_tags
from factmask.models.verifier import Verifier
from factmask.sources.encoders import check_extra, folder_of
from factmask.vectors.embedding import root_word

check_extra()

import transformers  # noqa: E402
from tokenizers import AddedToken, Tokenizer  # noqa: E402

_CONFIG, _TOKENIZER = "config.json", "tokenizer.json"  # among the weights, in UTF-8
# With it, torch cannot use its fused attention on a CPU.
_ATTENTION_DROPOUT = ("attention_probs_dropout_prob", "attention_dropout")
_TAG_NOISE = 0.5  # of the embeddings' own deviation

transformers.logging.set_verbosity_error()  # a new head is no cause for a warning
transformers.logging.disable_progress_bar()


class Transformer(Verifier):
    network: Any

    def __init__(self, setup: Setup, network: Any, tokenizer: Tokenizer) -> None:
        super().__init__(setup)
        self.network, self.tokenizer = network.to(self.device), tokenizer
        tokenizer.no_padding()
        tokenizer.enable_truncation(setup.settings.max_tokens)
        tokenizer.encode_special_tokens = True  # "[SEP]" in a text stays text

    @classmethod
    def pretrained(cls, setup: Setup, train: pl.DataFrame) -> Self:
        settings = setup.settings
        folder = folder_of(settings.encoder)
        wrapper: Any = transformers.AutoTokenizer.from_pretrained(folder)
        config = transformers.AutoConfig.from_pretrained(folder, num_labels=len(STANCES))
        config.update({key: 0.0 for key in _ATTENTION_DROPOUT if hasattr(config, key)})
        with seeded(setup.seed):
            network = transformers.AutoModelForSequenceClassification.from_pretrained(
                folder,
                config=config,
                ignore_mismatched_sizes=True,
                dtype=torch.float32,
                use_kernels=False,  # on a GPU it would fetch and run code from the Hub
            )
            _add_tags(network, wrapper.backend_tokenizer, train)
        positions = getattr(config, "max_position_embeddings", settings.max_tokens)
        if settings.max_tokens > (limit := min(wrapper.model_max_length, positions)):
            raise FactmaskError(f"{settings.encoder} reads {limit} tokens. Lower max_tokens.")
        return cls(setup, network, wrapper.backend_tokenizer)

    def encode(self, pairs: pl.DataFrame) -> PieceExamples:
        return PieceExamples(self.network, self.tokenizer, pairs, self.setup.settings)

    def extras(self) -> Weights:
        texts = {_CONFIG: self.network.config.to_json_string(), _TOKENIZER: self.tokenizer.to_str()}
        return {name: np.frombuffer(text.encode(), np.uint8) for name, text in texts.items()}


untrained = Transformer.pretrained


def load(weights: Weights, setup: Setup) -> Transformer:
    config = transformers.AutoConfig.for_model(**json.loads(weights[_CONFIG].tobytes()))
    with seeded(setup.seed):
        network = transformers.AutoModelForSequenceClassification.from_config(config)
    loaded = Transformer(setup, network, Tokenizer.from_buffer(weights[_TOKENIZER].tobytes()))
    loaded.restore(weights)
    return loaded


@torch.no_grad()
def _add_tags(network: Any, tokenizer: Tokenizer, train: pl.DataFrame) -> None:
    """Each tag of the training pairs is one token, which starts near its root word.

    Any other tag is spelled out in the encoder's own pieces.
    """
    texts = closed_tags(pl.concat([train["claim"], train["evidence"]]).unique())
    tags = sorted(texts.str.extract_all(f"{TAG_MARK}[^ ]+").explode().drop_nulls().unique())
    if not tags:
        return
    roots = (root_word(tag.removesuffix(TAG_MARK)) for tag in tags)
    pieces = [tokenizer.encode(f" {root}", add_special_tokens=False).ids for root in roots]
    tokenizer.add_tokens([AddedToken(tag, lstrip=True, normalized=False) for tag in tags])
    size = max(tokenizer.get_vocab_size(), network.get_input_embeddings().num_embeddings)
    table = network.resize_token_embeddings(size, mean_resizing=False).weight
    noise = _TAG_NOISE * table.std() * torch.randn(len(tags), table.shape[1])
    for tag, ids, offset in zip(tags, pieces, noise, strict=True):
        table[tokenizer.token_to_id(tag)] = offset + (table[ids].mean(dim=0) if ids else 0)
