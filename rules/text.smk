# Text: every abstract is tokenised once, and later stages read the integer arrays.

TEXT = text_files("results/text")
SHARDS = shard_names(SOURCE_FILES.values())


rule tokenize_shard:
    """Turn one shard of the abstracts into integer tokens, with the lexicon's names joined."""
    input:
        **LEXICON,
        abstracts=CORPUS["abstracts"],
    output:
        pieces=temp(directory("results/text/shards/{shard}")),
    log:
        "results/logs/tokenize_shard/{shard}.log",
    benchmark:
        "results/timings/tokenize_shard/{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2500),
        runtime=scaled(5, 0.02 / len(SHARDS)),
    params:
        code=digest("tokenize_shard"),
    script:
        "../scripts/tokenize_shard.py"


rule merge_tokens:
    """Give the shards one vocabulary."""
    input:
        shards=expand(rules.tokenize_shard.output.pieces, shard=SHARDS),
        # Snakemake gives a folder no size, so the resources follow this file.
        abstracts=CORPUS["abstracts"],
    output:
        **TEXT,
    log:
        "results/logs/merge_tokens.log",
    benchmark:
        "results/timings/merge_tokens.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 1.5),
        runtime=scaled(5, 0.002),
    params:
        code=digest("merge_tokens"),
    script:
        "../scripts/merge_tokens.py"
