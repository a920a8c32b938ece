"""The data, the masks, and what made the results."""

from factmask.datasets.catalog import CATALOG
from factmask.masking.shared.tags import TAG_MARK
from factmask.reporting.names import counted, listed, title
from factmask.reporting.page.report import Report, Section
from factmask.reporting.table2 import TABLE2

PLACE, NAME = 90, "Data"


def section(report: Report) -> Section:
    labels = report.table("table1")
    labels = labels.drop(name for name in labels.columns[1:-2] if not labels[name].sum())
    heads = ["Data set", *(name.replace("_", " ").capitalize() for name in labels.columns[1:-1])]
    counts = [(title(name), *(f"{n:,}" for n in sizes)) for name, *sizes, _ in labels.rows()]
    card = next(iter(report.cards.values()))[0]
    made_from = [cards[0].trained_on for cards in report.cards.values()]
    annotator = card.trained_on["annotator"]
    made_with = {
        "Model": {"name": card.method.model, **card.method.settings},
        "Vectors": card.vectors.model_dump(),
        "Annotator": {"backend": annotator["backend"], **annotator["model"]},
        "Supersenses": next((m["supersenses"] for m in made_from if "supersenses" in m), {}),
        "Mask settings": {m["mask"]["name"]: s for m in made_from if (s := m["mask"]["settings"])},
        "Training": {"device": card.device, **card.libraries},
        "Files": report.description["files"],
    }
    named = (CATALOG[name] for name in labels["dataset"] if name in CATALOG)
    published = [entry for entry in named if entry.files[0] in report.description["files"]]
    return Section(
        f"The run read {labels['total'].sum():,} pairs in {counted(len(labels), 'data set')}",
        {
            "heads": heads,
            "counts": counts,
            "masks": TABLE2.read(report.file("table2")).rows(),
            "tag_mark": TAG_MARK,
            "made_with": {name: values for name, values in made_with.items() if values},
            "credits": listed([f"{entry.title} ({entry.credit})" for entry in published])
            * (report.description["data"] != "sample"),
        },
    )
