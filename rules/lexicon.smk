# The lexicon: built-in and users' tables as one checked set of concepts and names.

from veg2vec.lexicon.sources import table_paths

LEXICON = {"concepts": "results/lexicon/concepts.parquet", "names": "results/lexicon/names.parquet"}


rule compile_lexicon:
    """Merge the lexicon's tables and spell out every form of every name."""
    input:
        **table_paths(CONFIG.lexicon),
    output:
        **LEXICON,
    log:
        "results/logs/compile_lexicon.log",
    benchmark:
        "results/timings/compile_lexicon.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=digest("compile_lexicon"),
    script:
        "../scripts/compile_lexicon.py"
