rule draw_heat_map:
    input:
        intervals=ASSESSED["intervals"],
        differences=ASSESSED["differences"],
    output:
        figure=report("results/table3.png", CAPTIONS / "heat_map.rst", "Figures"),
    params:
        command=step("draw_heat_map", masks=analysis.masks, transfer=settings.analysis.transfer),
    log:
        "logs/draw_heat_map.log",
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


# Asking for the page builds every other result too.
rule write_report:
    input:
        intervals=ASSESSED["intervals"],
        differences=ASSESSED["differences"],
        label_scores=ASSESSED["label_scores"],
        confusions=ASSESSED["confusions"],
        table1=rules.tabulate_table1.output.table,
        table2=rules.tabulate_table2.output.masked,
        fever=rules.tabulate_transfer.output.fever,
        figure1=rules.draw_figure1.output.figure,
        attention=rules.analyse_attention.output.summary,
        audit=rules.audit.output.audit,
        examples=rules.explain.output.examples,
        cards=analysis.model_files(rules.train.output.card, all_seeds=True),
        receipts=[*rules.read_fnc.input, *rules.retrieve.input.claims, rules.index_wiki.input.dump],
        others=[
            *rules.all.input,
            rules.tabulate_transfer.output.table,
            rules.tabulate_statistics.output.test_table,
            rules.draw_heat_map.output.figure,
        ],
    output:
        page=report("results/report.html", CAPTIONS / "report.rst", "Report"),
    params:
        command=step(
            "write_report",
            masks=analysis.masks,
            transfer=settings.analysis.transfer,
            pins=analysis.page_pins(),
        ),
    log:
        "logs/write_report.log",
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN
