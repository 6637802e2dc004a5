# The report and the explorer.


report: "captions/workflow.rst"


rule report:
    """Both pages."""
    input:
        "results/report/index.html",
        "results/report/explorer.html",


rule write_report:
    """Write every stage's section into one page, with its figures and tables beside it."""
    input:
        sections=[path for paths in REPORT_SECTIONS.values() for path in paths],
        leaderboard=EVALUATION["leaderboard"],
    output:
        page=report("results/report/index.html", caption="captions/report.rst", category="Pages"),
        figures=report(
            directory("results/report/figures"),
            patterns=["{name}.png"],
            caption="captions/figure.rst",
            category="Figures",
        ),
        tables=directory("results/report/tables"),
    log:
        "results/logs/write_report.log",
    benchmark:
        "results/timings/write_report.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 2),
        runtime=scaled(15),
    params:
        settings={"sections": list(REPORT_SECTIONS), "config": settings(CONFIG)},
        code=digest("write_report", *(f"report.sections.{name}" for name in REPORT_SECTIONS)),
    script:
        "../scripts/write_report.py"


rule write_explorer:
    """Pack the selected model, the food map and each food's links into one page."""
    input:
        **LEXICON,
        **SELECTED,
        **MENTIONS,
        maps="results/analyses/maps.parquet",
        contents="results/references/contents.parquet",
        hypotheses="results/discovery/hypotheses.parquet",
    output:
        page=report("results/report/explorer.html", caption="captions/explorer.rst", category="Pages"),
    log:
        "results/logs/write_explorer.log",
    benchmark:
        "results/timings/write_explorer.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 2),
        runtime=scaled(10),
    params:
        settings=settings(CONFIG.report),
        code=digest("write_explorer"),
    script:
        "../scripts/write_explorer.py"
