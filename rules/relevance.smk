# Relevance: a classifier decides which abstracts are about plant foods and health.

RELEVANCE = {
    name: f"results/relevance/{name}.parquet" for name in ("scores", "labels", "metrics", "predictions", "words")
}
RELEVANCE_CUES = CONFIG.relevance.cues_path
REPORT_SECTIONS["relevance"] = list(RELEVANCE.values())


rule relevance:
    """Every abstract's score, and whether it is kept."""
    input:
        **RELEVANCE,


rule filter_relevance:
    """Train the classifier on weak and true labels, test it, and apply it to every abstract."""
    input:
        **LEXICON,
        **TEXT,
        abstracts="results/corpus/abstracts.parquet",
        cues=RELEVANCE_CUES,
        labels=CONFIG.relevance.labels,
    output:
        **RELEVANCE,
    log:
        "results/logs/filter_relevance.log",
    benchmark:
        "results/timings/filter_relevance.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 1),
        runtime=scaled(5, 0.005),
    params:
        settings=settings(CONFIG.relevance),
        code=digest("filter_relevance"),
    script:
        "../scripts/filter_relevance.py"
