from factmask.reporting.page.parts import section_modules, template_digests


use rule tabulate_metrics as tabulate_table1 with:
    input:
        pairs=rules.measure_overlap.input.pairs,
    output:
        table=report("results/table1.csv", CAPTIONS / "table1.rst", "Tables"),
    params:
        command=step("tabulate_table1", datasets=analysis.datasets),
    log:
        "logs/tabulate_table1.log",


use rule tabulate_metrics as tabulate_table2 with:
    input:
        model="resources/annotator.json",
        tagger=[rules.train_tagger.output.tagger] if analysis.uses_supersenses() else [],
    output:
        table=report("results/table2.csv", CAPTIONS / "table2.rst", "Tables"),
        masked="results/analysis/table2.parquet",
    params:
        command=step(
            "tabulate_table2",
            pair=settings.analysis.table2,
            backend=settings.annotator.backend,
            tidy=settings.annotator.tidy,
            masks=analysis.mask_recipes(),
            plugins=analysis.table2_plugins(),
            pins=experiment.annotator_pins(),
        ),
    log:
        "logs/tabulate_table2.log",
    resources:
        mem_mb=memory(4000),
        runtime=minutes(10),


# Asking for the page builds every other result too.
use rule tabulate_metrics as write_report with:
    input:
        scores=analysis.all_scores(),
        overlap=[rules.measure_overlap.output.table],
        table1=[rules.tabulate_table1.output.table],
        table2=[rules.tabulate_table2.output.masked],
        attention=expand(ATTENTION, dataset=design.train_on),
        audit=[rules.audit.output.audit],
        examples=[rules.explain.output.examples],
        cards=analysis.model_files(rules.train.output.card, settings.seeds),
        ladder=lambda w: LADDER if HAS_LADDER() else [],
        others=[
            *expand("results/{name}.csv", name=["metrics", "matrix", "transfer", "tests", "figure1"]),
            *(PAPER_RESULTS if analysis.has_paper else []),
            rules.draw_heat_map.output.figure,
        ],
    output:
        page=report("results/report.html", CAPTIONS / "report.rst", "Report"),
        text="results/report.txt",
    params:
        command=step(
            "write_report",
            design=design,
            plugins=[*section_modules(), *MODEL_CODE],
            pins=template_digests(),
        ),
    log:
        "logs/write_report.log",
