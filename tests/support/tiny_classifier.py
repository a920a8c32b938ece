"""A Hugging Face classifier of one layer, in a folder. `hf:FOLDER` names it."""

import torch
from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

NLI = ("contradiction", "entailment", "neutral")
_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"


def save_tiny_classifier(folder, labels=NLI, length=128, **config):
    """Its weights are random, and large enough for its verdicts to vary with any English text."""
    pieces = [*_LETTERS, *(f"##{letter}" for letter in _LETTERS), *".,'-"]
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *pieces]
    vocabulary = {word: n for n, word in enumerate(words)}
    BertTokenizer(vocabulary, model_max_length=length).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    torch.manual_seed(0)
    settings = BertConfig(
        vocab_size=len(words),
        num_hidden_layers=1,
        max_position_embeddings=length,
        initializer_range=1.0,
        id2label=dict(enumerate(labels)),
        **sizes,
        **config,
    )
    BertForSequenceClassification(settings).save_pretrained(folder)
    return folder
