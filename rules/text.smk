# Text: every abstract is tokenised once, and later stages read the integer arrays.

TEXT = text_files("results/text")


rule tokenize_corpus:
    """Turn every abstract into integer tokens, with the lexicon's names joined."""
    input:
        **LEXICON,
        abstracts="results/corpus/abstracts.parquet",
    output:
        **TEXT,
    log:
        "results/logs/tokenize_corpus.log",
    benchmark:
        "results/timings/tokenize_corpus.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 8),
        runtime=scaled(5, 0.02),
    params:
        code=digest("tokenize_corpus"),
    script:
        "../scripts/tokenize_corpus.py"
