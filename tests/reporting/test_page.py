"""report.html in headless Chromium."""

import os
import shutil

import polars as pl
import pytest

from factmask.diagnosis.audit import AUDIT
from factmask.diagnosis.examples import EXAMPLES
from factmask.evaluation.settings import TransferRow
from factmask.masking.shared.tags import tag
from factmask.reporting.page.content import marked
from factmask.reporting.table2 import TABLE2
from factmask.steps import write_report

HOSTILE = "</script><img/src=x/onerror=document.title=1>\"'&amp;{{7*7}}<!--"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if chromium is None:
        pytest.skip("no chromium on PATH or in $CHROMIUM")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a file, and afterwards checks that it raised no error and asked for no other."""
    context, faults = browser.new_context(offline=True), []

    def open_page(path):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert faults == []


@pytest.fixture
def page(visit, reported):
    return visit(reported.results / "report.html")


def test_the_heat_map_shows_table3_beside_the_papers(page, reported):
    row = page.locator(".matrix tr", has_text="OA-NER")
    scores = [float(text.rstrip("†")) for text in row.locator("b").all_inner_texts()]
    ours = pl.read_csv(reported.results / "table3.csv").filter(mask="oa_ner").row(0)[1:]
    assert scores == pytest.approx([*ours, 65.85, 53.59, 82.31, 46.47], abs=0.06)
    assert row.locator("small").count() == 4
    assert page.locator(".matrix th", has_text="Word overlap").is_visible()
    assert "SAMPLE DATA" in page.inner_text("#status")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 2


def test_the_page_marks_doubtful_cells_and_says_what_made_it(page, reported):
    cells = pl.read_csv(reported.results / "intervals.csv").filter(
        "official", pl.col("eval") != "fever_nearest"
    )
    marked_cells = page.locator(".matrix b", has_text="†").count()
    assert marked_cells == cells["doubt"].count() > 0
    assert "Vectors: en_core_web_md. Epochs: 3 for da;" in page.inner_text("body")


def test_choosing_a_cell_shows_its_confusion_matrix(page, reported):
    page.select_option("#target", "fever_nearest")
    page.select_option("#source", "FEVER")
    page.click("#metrics button:text('Claim only')")
    counts = pl.read_csv(reported.results / "analysis/confusions.csv").filter(
        method="claim_only", train="fever", eval="fever_nearest"
    )
    shown = page.locator("#confusion td[style]").all_inner_texts()
    assert list(map(int, shown)) == counts["count"].to_list()


def test_the_browser_links_entities_and_shades_attention(page, reported):
    version = page.locator(".version", has_text="OA-NER")
    linked = version.locator(".claim .linked").first
    linked.hover()
    assert set(version.locator(".evidence .active").all_inner_texts()) == {linked.inner_text()}

    page.click("#next")
    page.select_option("#model", "fnc")
    name = page.input_value("#example").split(",")[0].split()[1]
    examples = EXAMPLES.read(reported.results / "analysis/examples.parquet")
    stored = examples.filter(id=name, mask="oa_ner", train="fnc").row(0, named=True)
    shades = version.locator(".evidence span").evaluate_all(
        "spans => spans.map(span => Number(span.style.getPropertyValue('--attention')))"
    )
    most = max(stored["attention"])
    assert shades == pytest.approx([0.75 * w / most for w in stored["attention"]], abs=0.01)
    assert stored["prediction"] in version.locator(".badge").inner_text()


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 380, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 380


def test_text_from_the_data_stays_text(visit, reported, tmp_path):
    results, hostile = reported.results, pl.lit(HOSTILE)

    def tampered(layout, name, *columns):
        source = results / "analysis" / f"{name}.parquet"
        frame = layout.read(source).with_columns(hostile.alias(column) for column in columns)
        layout.write(tmp_path / name, frame, **layout.about(source))
        return tmp_path / name

    write_report.run(
        **{
            part: sorted(results.glob(f"analysis/sets/*/{part}.parquet"))
            for part in ("intervals", "differences", "label_scores", "confusions")
        },
        table1=results / "table1.csv",
        table2=tampered(TABLE2, "table2", "claim"),
        fever=results / "transfer_fever.csv",
        figure1=results / "figure1.png",
        attention=results / "figure1.json",
        audit=tampered(AUDIT, "audit", "phrase"),
        examples=tampered(EXAMPLES, "examples", "claim", "evidence"),
        cards=sorted(results.glob("models/da/*/*/seed1/model.json")),
        receipts=[],
        others=[],
        page=tmp_path / "report.html",
        masks=["lexicalized", "oa_ner"],
        transfer=[TransferRow(method=m) for m in pl.read_csv(results / "transfer.csv")["method"]],
    )
    page = visit(tmp_path / "report.html")
    for place in ("#table2", "#audit", "#findings", "#example", ".claim", ".evidence"):
        assert HOSTILE in page.text_content(place)
    assert page.locator("img").count() == 2 and page.title().startswith("factmask")


def test_a_tag_knows_the_words_it_replaced_unless_another_adjoins_it():
    masked = f"{tag('person')} saw {tag('a')} {tag('b')} ."
    assert marked(masked, "Ann Lee saw Big Ben tower .")[:3] == [
        {"text": "person", "tag": True, "was": "Ann Lee"},
        {"text": "saw"},
        {"text": "a", "tag": True},
    ]


def test_a_very_long_text_is_cut():
    shown = marked("a b " * 100_000 + "c", "a b " * 100_000 + "c")
    assert len(shown) == 2_001 and shown[-1] == {"text": "…"}
