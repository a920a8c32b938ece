"""Faults in a config file that Snakemake would not place, or would not notice."""

from pathlib import Path

import yaml

from factmask.errors import InputError


def check_file(path: Path) -> None:
    if not path.is_file():
        raise InputError(path, None, "is not a file. Check the path after --configfile.")
    content = path.read_bytes()
    try:
        text = content.decode()
        # JSON may be indented with tabs, and YAML may not.
        root = yaml.compose(text.expandtabs() if path.suffix == ".json" else text, yaml.SafeLoader)
    except UnicodeDecodeError as error:
        problem = f"byte {content[error.start]:#x} is not UTF-8. Save the file as UTF-8."
        raise _at(path, content[: error.start].count(b"\n"), problem) from None
    except yaml.reader.ReaderError as error:
        problem = "has a control character. Remove it, and save the file as UTF-8."
        raise _at(path, text[: error.position].count("\n"), problem) from None
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = f"broken YAML ({error.problem}). Close quotes and brackets; indent with spaces."
        raise _at(path, mark.line if mark else 0, problem) from None
    if not isinstance(root, yaml.MappingNode):
        raise InputError(path, None, "holds no settings. Write them as `key: value`.")
    _check_keys(root, path, set())


def _check_keys(node: yaml.Node, path: Path, visited: set[yaml.Node]) -> None:
    if node in visited or isinstance(node, yaml.ScalarNode):
        return
    visited.add(node)
    children = node.value
    if isinstance(node, yaml.MappingNode):
        first: dict[str, yaml.Node] = {}
        for key, _ in node.value:
            if (earlier := first.setdefault(str(key.value), key)) is not key:
                problem = f"{key.value!r} is also on line {earlier.start_mark.line + 1}. Join them."
                raise _at(path, key.start_mark.line, problem)
        children = [value for _, value in node.value]
    for child in children:
        _check_keys(child, path, visited)


def _at(path: Path, lines_before: int, problem: str) -> InputError:
    return InputError(path, f"line {lines_before + 1}", problem)
