"""An untrained BERT of one layer, which knows the toy task's words."""

import torch
from transformers import BertConfig, BertModel, BertTokenizer

from support.models import WORDS


def save_tiny_encoder(folder):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "[", "]", "sep", "-", *WORDS]
    BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(words), num_hidden_layers=1, max_position_embeddings=200, **sizes
    )
    BertModel(config).save_pretrained(folder)
    return folder
