"""report.html in headless Chromium."""

import os
import shutil
from pathlib import Path

import polars as pl
import pytest

from factmask.diagnosis.audit import AUDIT
from factmask.diagnosis.examples import EXAMPLES
from factmask.evaluation.design import Design
from factmask.files import read_json
from factmask.masking.shared.tags import tag
from factmask.reporting.page.tokens import replaced, shown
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


@pytest.fixture
def examples(reported):
    return EXAMPLES.read(reported.results / "analysis/examples.parquet")


def choose(page, **values):
    for name, value in values.items():
        page.select_option(f"[name={name}]", value)
    return int(page.inner_text("#count").split()[0])


def test_the_heat_map_shows_table3_and_the_papers(page, reported):
    rows = page.locator("section > .heat tr", has_text="OA-NER")
    scores = [float(text.rstrip("†")) for text in rows.locator("b").all_inner_texts()]
    ours = pl.read_csv(reported.results / "table3.csv").filter(mask="oa_ner").row(0)[1:]
    assert scores == pytest.approx([*ours, 65.85, 53.59, 82.31, 46.47], abs=0.06)
    assert rows.locator("small").count() == 4
    assert "SAMPLE DATA" in page.inner_text("#status")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4


def test_the_first_screen_names_the_row_with_the_highest_mean(page):
    means = {
        row.locator("th").inner_text(): sum(float(cell.rstrip("†")) for cell in cells[1::2])
        for row in page.locator("#scores > .heat tbody tr").all()
        if (cells := row.locator("b").all_inner_texts())
    }
    advice = page.locator(".advice")
    assert max(means, key=means.get) in advice.inner_text().partition(" has ")[0]
    assert (
        advice.bounding_box()["y"] + advice.bounding_box()["height"] < page.viewport_size["height"]
    )


def test_the_page_marks_doubtful_cells_and_says_what_made_it(page, reported):
    cells = pl.read_csv(reported.results / "intervals.csv").filter("official")
    assert page.locator("#scores .heat b", has_text="†").count() == cells["doubt"].count() > 0
    assert "Vectors: en_core_web_md. Epochs: 3 for da;" in page.inner_text("body")


def test_each_cell_has_its_confusion_matrix(page, reported):
    part = page.locator("#by_label > details", has_text="FEVER → FEVER (nearest)")
    counts = pl.read_csv(reported.results / "analysis/confusions.csv").filter(
        method="claim_only", train="fever", eval="fever_nearest"
    )
    cells = part.locator("details", has_text="Claim only").locator("[data-head^=Said]")
    assert list(map(int, cells.all_text_contents())) == counts["count"].to_list()


def test_examples_are_filtered_by_label_error_and_what_a_mask_did(page, examples):
    right = (pl.col("gold") == pl.col("prediction")).alias("right")
    pairs = examples.filter(train="fever").with_columns(right)
    pairs = pairs.pivot("mask", index=["dataset", "id", "gold"], values="right")
    expected = {
        "fixed": pairs.filter(lexicalized=False, oa_ner=True),
        "broke": pairs.filter(lexicalized=True, oa_ner=False),
        "wrong": pairs.filter(oa_ner=False),
    }
    for outcome, rows in expected.items():
        assert choose(page, train="fever", mask="oa_ner", outcome=outcome) == len(rows) > 0
    assert choose(page, gold="REFUTES", outcome="any") == len(pairs.filter(gold="REFUTES"))
    assert choose(page, gold="", target="fnc") == len(pairs.filter(dataset="fnc"))


def test_examples_are_searched(page, examples):
    plain = examples.filter(train="fnc", mask="lexicalized")
    texts = (plain["claim"] + plain["evidence"]).str.to_lowercase()
    page.fill("[name=words]", "SPOKESMAN said")
    assert (
        0
        < choose(page)
        == (texts.str.contains("spokesman") & texts.str.contains("said")).sum()
        < len(plain)
    )


def test_after_the_back_button_the_examples_are_those_of_the_filters(browser, reported):
    page = browser.new_page()
    page.goto((reported.results / "report.html").as_uri())
    count = choose(page, gold="REFUTES")
    page.goto("about:blank")
    page.go_back()
    assert page.input_value("[name=gold]") == "REFUTES"
    page.wait_for_selector(f"#count:text-matches('^{count} of')", timeout=5000)
    assert all(
        "labelled REFUTES" in text for text in page.locator("#found summary").all_inner_texts()
    )


def test_an_example_links_entities_and_shades_attention(page, examples):
    pair = page.locator("#found details").first
    pair.locator("summary").click()
    version = pair.locator(".version", has_text="OA-NER")
    linked = version.locator(".claim .linked").first
    linked.hover()
    assert set(version.locator(".evidence .active").all_inner_texts()) == {linked.inner_text()}
    name = pair.locator("summary small").inner_text().split(",")[0]
    stored = examples.filter(id=name, mask="oa_ner", train="fnc").row(0, named=True)
    shades = version.locator(".evidence span").evaluate_all(
        "spans => spans.map(span => Number(span.style.getPropertyValue('--attention')))"
    )
    most = max(stored["attention"])
    assert shades == pytest.approx([9 / 14 * w / most for w in stored["attention"]], abs=0.04)
    assert stored["prediction"] in version.locator(".badge").inner_text()


@pytest.mark.parametrize(("media", "width"), [("screen", 360), ("screen", 720), ("print", 680)])
def test_nothing_is_cut_off_or_runs_into_its_neighbour(page, media, width):
    page.emulate_media(media=media)
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    too_wide = """[...document.querySelectorAll('html, body *')]
        .filter(e => e.clientWidth && e.scrollWidth > e.clientWidth + 1)
        .map(e => e.outerHTML.slice(0, 80))"""
    assert page.evaluate(too_wide) == []


def test_a_dark_theme_for_the_screen_alone(page):
    def background(**media):
        page.emulate_media(**media)
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    assert background(color_scheme="dark") == "rgb(20, 24, 31)"
    assert background(color_scheme="dark", media="print") == "rgb(255, 255, 255)"


def test_text_from_the_data_stays_text(visit, reported, tmp_path, monkeypatch):
    monkeypatch.chdir(reported.root)
    record = read_json(reported.results / "provenance/report.html.json")
    files = {role: list(map(Path, paths)) for role, paths in record["roles"].items()}
    for layout, role, columns in (
        (TABLE2, "table2", ["claim"]),
        (AUDIT, "audit", ["phrase"]),
        (EXAMPLES, "examples", ["claim", "evidence", "gold"]),
    ):
        frame = layout.read(*files[role]).with_columns(pl.lit(HOSTILE).alias(c) for c in columns)
        layout.write(tmp_path / role, frame, **layout.about(*files[role]))
        files[role] = [tmp_path / role]
    outputs = {"page": tmp_path / "report.html", "text": tmp_path / "report.txt"}
    write_report.run(**files, **outputs, design=Design(**record["settings"]["design"]))
    page = visit(outputs["page"])
    for place in (
        "#masks",
        "#give_aways h2",
        "#give_aways table",
        "[name=gold]",
        ".claim",
        ".evidence",
    ):
        assert HOSTILE in page.text_content(place)
    assert page.locator("img").count() == 4 and page.title().startswith("factmask")


def test_a_tag_knows_the_words_it_replaced_unless_another_adjoins_it():
    masked = f"{tag('person')} saw {tag('a')} {tag('b')} ."
    assert replaced(masked, "Ann Lee saw Big Ben tower .") == {0: "Ann Lee"}


def test_a_very_long_text_is_cut():
    assert shown("a b " * 100_000 + "c") == "a b " * 300 + "…"
