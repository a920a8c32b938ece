import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter

from factmask.fingerprint import PACKAGE_DIR

LAYERS = [
    *("sources", "tables", "datasets", "annotation", "masking", "vectors", "augmentation"),
    *("models", "training", "evaluation", "diagnosis", "reporting", "api", "steps", "workflow"),
    "cli",
]
TREES = {
    ".".join(file.relative_to(PACKAGE_DIR).with_suffix("").parts): ast.parse(file.read_bytes())
    for file in PACKAGE_DIR.rglob("[a-z]*.py")
}


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


GRAPH = {
    module: {name.removeprefix("factmask.") for name in imported(tree) if name[:9] == "factmask."}
    & TREES.keys()
    for module, tree in TREES.items()
}


def layer(module):
    """Modules at the top of the package come before all folders."""
    return LAYERS.index(module.split(".")[0]) if "." in module else -1


def test_imports_point_only_backwards():
    edges = [(module, other) for module, others in GRAPH.items() for other in others]
    assert len(edges) > 500 and [edge for edge in edges if layer(edge[1]) > layer(edge[0])] == []


def test_no_modules_import_each_other():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(GRAPH)


def test_only_the_workflow_knows_snakemake():
    users = {m for m, tree in TREES.items() if any(n[:9] == "snakemake" for n in imported(tree))}
    assert {module.split(".")[0] for module in users} == {"workflow"}


def test_a_class_name_has_one_meaning():
    classes = (n for tree in TREES.values() for n in tree.body if isinstance(n, ast.ClassDef))
    names = Counter(node.name for node in classes if node.name[0] != "_")
    roles = {"Settings", "Network", "Backend", "Tagger"}  # each plug-in has its own
    assert {name for name, count in names.items() if count > 1} == roles


def test_planning_imports_no_slow_library():
    code = (
        "import sys, yaml; from factmask.workflow import bundle, experiment, rules;"
        "plan = experiment.Experiment(yaml.safe_load(open(bundle.BUNDLE_DIR / 'config.yaml')));"
        "[plan.config.settings_of_mask(name) for name in plan.config.masks];"
        "print(*sys.modules.keys() & {'torch', 'spacy', 'stanza', 'polars'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
