"""Fingerprints of code: what a step runs, whatever its comments, docstrings and layout."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path

import factmask
from factmask.errors import InputError

PACKAGE_DIR = Path(__file__).resolve().parent

# Code that cannot change an output. Downloads are pinned by their checksums.
_UNTRACKED = ("environment", "errors", "files", "fingerprint", "libraries", "progress", "sources")


@cache
def fingerprint(*roots: str) -> dict[str, str]:
    """A digest by file, for the roots (module names or .py paths) and what they import.

    Imports are followed into factmask, and within a root's own package. A module's digest covers
    a .txt file of its name.
    """
    digests: dict[Path, str] = {}
    waiting = [file for root in roots for file in _files_of(root, PACKAGE_DIR)]
    while waiting:
        if (file := waiting.pop()) not in digests:
            digests[file], imports = _parse(file)
            waiting += [found for name in imports for found in _files_of(name, _package_of(file))]
    return dict(sorted((_portable_name(file), value) for file, value in digests.items()))


def is_tracked(module: str) -> bool:
    package, *parts = module.split(".")
    return package == "factmask" and bool(parts) and parts[0] not in _UNTRACKED


def _files_of(root: str, own_package: Path | None) -> list[Path]:
    """The files that importing a module runs, if it is ours or of the importer's package."""
    if root.endswith(".py") and Path(root).is_file():
        return [Path(root).resolve()]
    package, *parts = root.split(".")
    if package == "factmask" and parts and parts[0] in factmask.LAZY_NAMES:
        parts = factmask.LAZY_NAMES[parts[0]].split(".")
    paths = [Path(*parts[:depth]) for depth in range(len(parts) + 1)]
    if is_tracked(".".join([package, *parts])):
        paths = [PACKAGE_DIR / path for path in paths[1:]]
    elif own_package and package == own_package.name != "factmask":
        paths = [own_package / path for path in paths]
    else:
        return []
    candidates = (f for path in paths for f in (path / "__init__.py", path.with_suffix(".py")))
    return [file for file in candidates if file.is_file()]


@cache
def _package_of(file: Path) -> Path | None:
    """The outermost package that holds the file."""
    packages = list(takewhile(lambda folder: (folder / "__init__.py").is_file(), file.parents))
    return PACKAGE_DIR if file.is_relative_to(PACKAGE_DIR) else packages[-1] if packages else None


def _portable_name(file: Path) -> str:
    package = _package_of(file)
    return file.relative_to(package.parent).as_posix() if package else file.name


def code_digest(file: Path) -> str:
    """Of one file, without what it imports."""
    return _parse(file.resolve())[0]


@cache
def _parse(file: Path) -> tuple[str, list[str]]:
    try:
        tree = ast.parse(file.read_bytes())
    except SyntaxError as error:
        raise InputError(file, f"line {error.lineno}", f"{error.msg}. Correct the code.") from None
    imports: list[ast.Import | ast.ImportFrom] = []
    canonical = "".join(_canonical(tree, imports))
    if file.is_relative_to(PACKAGE_DIR) and (data := file.with_suffix(".txt")).is_file():
        canonical += data.read_text("utf-8")
    modules = list(_modules(imports, _portable_name(file).split("/")[:-1]))
    if not file.is_relative_to(PACKAGE_DIR):  # it may reach a name as in `factmask.tag(...)`
        used = {getattr(node, "attr", None) or getattr(node, "id", "") for node in ast.walk(tree)}
        modules += [f"factmask.{name}" for name in factmask.LAZY_NAMES if name in used]
    return hashlib.sha256(canonical.encode()).hexdigest()[:16], modules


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
