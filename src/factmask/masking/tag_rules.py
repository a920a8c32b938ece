"""The code that turns text into tags. A model records it, and is never fed by other rules."""

import json
from functools import cache
from pathlib import Path

from factmask.files import digest_of
from factmask.fingerprint import code_digest, fingerprint
from factmask.masking import registry

TIDYING = "tidying"
_TIDYING_MODULE = "factmask.annotation.tidying.pairs"
# By mask, back end or TIDYING: versions of its code that give the same tags, the oldest first.
_SAME_TAGS = Path(__file__).with_name("same_tags.json")


def reference(mask: str) -> str:
    """A user's mask carries the fingerprint of its file, which a model then asks for."""
    return mask if mask in registry.built_in() else f"{mask}#{code_of(mask)}"


def code_of(mask: str) -> str:
    return code_digest(Path(registry.module_name(mask)))


def code_of_rules(name: str) -> str:
    """The fingerprint of a mask with its helpers, of an annotator's back end, or of TIDYING."""
    if name == TIDYING:
        roots, folders = [_TIDYING_MODULE], ["annotation/tidying/", "datasets/treebank"]
    elif name in ("spacy", "stanza"):
        roots = [f"factmask.annotation.{module}" for module in ("annotator", f"{name}_backend")]
        folders = ["annotation/"]
    else:
        roots, folders = [registry.module_name(name)], ["masking/"]
    own = tuple(f"factmask/{folder}" for folder in folders)
    return digest_of({k: v for k, v in fingerprint(*roots).items() if k.startswith(own)})[:16]


def gives_same_tags(name: str, recorded: str | None) -> bool:
    """`recorded` is None in the first release's models, which had the oldest code."""
    same, present = _same_tags().get(name, []), code_of_rules(name)
    if recorded is None:
        return not same or present in same
    return recorded == present or {recorded, present} <= set(same)


@cache
def _same_tags() -> dict[str, list[str]]:
    return dict(json.loads(_SAME_TAGS.read_bytes()))
