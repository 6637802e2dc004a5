# Mentions: which concept occurs in which abstract and sentence.

MENTIONS = {name: f"results/mentions/{name}.parquet" for name in ("mentions", "papers", "pairs")}


rule find_mentions:
    """Index every mention, count every pair of concepts, and give each abstract its study design."""
    input:
        **TEXT,
        abstracts="results/corpus/abstracts.parquet",
        scores="results/relevance/scores.parquet",
    output:
        **MENTIONS,
    log:
        "results/logs/find_mentions.log",
    benchmark:
        "results/timings/find_mentions.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 4),
        runtime=scaled(5, 0.01),
    params:
        code=digest("find_mentions"),
    script:
        "../scripts/find_mentions.py"
