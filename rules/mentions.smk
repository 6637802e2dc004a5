# Mentions: which concept occurs in which abstract and sentence.

MENTIONS = {name: f"results/mentions/{name}.parquet" for name in ("mentions", "papers", "pairs")}
DESIGNS = expand("results/mentions/designs/{shard}.parquet", shard=SHARDS)


rule find_designs:
    """Give each abstract of one shard its study design."""
    input:
        abstracts=CORPUS["abstracts"],
    output:
        designs="results/mentions/designs/{shard}.parquet",
    log:
        "results/logs/find_designs/{shard}.log",
    benchmark:
        "results/timings/find_designs/{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(5, 0.005 / len(SHARDS)),
    params:
        code=digest("find_designs"),
    script:
        "../scripts/find_designs.py"


rule find_mentions:
    """Index every mention, and count every pair of concepts."""
    input:
        **TEXT,
        abstracts="results/corpus/abstracts.parquet",
        scores="results/relevance/scores.parquet",
        designs=DESIGNS,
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
        mem_mb=scaled(1000, 1),
        runtime=scaled(5, 0.01),
    params:
        code=digest("find_mentions"),
    script:
        "../scripts/find_mentions.py"
