"""Fingerprints of code: what a step runs, whatever its comments, docstrings and layout."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from factmask.errors import InputError

PACKAGE_DIR = Path(__file__).parents[1]

# Code that cannot change an output. Downloads are pinned by their checksums.
_UNTRACKED = ("environment", "errors", "files", "progress", "sources")


@cache
def fingerprint(*roots: str) -> dict[str, str]:
    """A digest by file, for the roots (module names or .py paths) and our modules they import."""
    digests: dict[Path, str] = {}
    waiting = [file for root in roots for file in _files_of(root)]
    while waiting:
        if (file := waiting.pop()) not in digests:
            digests[file], imports = _parse(file)
            waiting.extend(file for module in imports for file in _files_of(module))
    return dict(sorted((_portable_name(file), value) for file, value in digests.items()))


def _files_of(root: str) -> list[Path]:
    """The files that importing a module runs, leaving out other packages."""
    if root.endswith(".py") and Path(root).is_file():
        return [Path(root)]
    package, *parts = root.split(".")
    if package != "factmask" or not parts or parts[0] in _UNTRACKED:
        return []
    paths = (PACKAGE_DIR.joinpath(*parts[:depth]) for depth in range(1, len(parts) + 1))
    candidates = (f for path in paths for f in (path / "__init__.py", path.with_suffix(".py")))
    return [file for file in candidates if file.is_file()]


def _portable_name(file: Path) -> str:
    inside = file.is_relative_to(PACKAGE_DIR)
    return file.relative_to(PACKAGE_DIR.parent).as_posix() if inside else file.name


@cache
def _parse(file: Path) -> tuple[str, list[str]]:
    try:
        tree = ast.parse(file.read_bytes())
    except SyntaxError as error:
        raise InputError(file, f"line {error.lineno}", f"{error.msg}. Correct the code.") from None
    imports: list[ast.Import | ast.ImportFrom] = []
    canonical = "".join(_canonical(tree, imports))
    package = _portable_name(file).split("/")[:-1]
    return hashlib.sha256(canonical.encode()).hexdigest()[:16], list(_modules(imports, package))


def _canonical(node: object, imports: list[ast.Import | ast.ImportFrom]) -> Iterable[str]:
    """Like `ast.dump`, but without docstrings and the empty fields that new Pythons add."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Import | ast.ImportFrom):
        imports.append(node)
    if isinstance(node, ast.AST):
        yield f"{type(node).__name__}("
        for name, value in ast.iter_fields(node):
            if value is not None and (inner := "".join(_canonical(value, imports))):
                yield f"{name}={inner};"
        yield ")"
    elif isinstance(node, list):
        for item in node:
            yield from _canonical(item, imports)
    else:
        yield f"{node!r},"


def _modules(imports: list[ast.Import | ast.ImportFrom], package: list[str]) -> Iterator[str]:
    for node in imports:
        prefix = []
        if isinstance(node, ast.ImportFrom):
            prefix = package[: len(package) - node.level + 1] if node.level else []
            prefix += [node.module] if node.module else []
        yield from (".".join([*prefix, alias.name]) for alias in node.names)
