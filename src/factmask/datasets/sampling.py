"""Random choices that depend on a row's key alone, so they repeat on any machine."""

import hashlib
from collections.abc import Collection
from typing import TypeVar

Key = TypeVar("Key")


def draw(purpose: str, key: object) -> int:
    """A uniform 64-bit number. Draws for different purposes are independent."""
    return int.from_bytes(hashlib.blake2b(f"{purpose}:{key}".encode(), digest_size=8).digest())


def choose_share(purpose: str, keys: Collection[Key], share: float) -> set[Key]:
    """A random subset with that share of the keys, to the nearest whole number."""
    return set(sorted(keys, key=lambda key: draw(purpose, key))[: round(share * len(keys))])
