# Phrases: the training texts, of the kept abstracts and of all of them.

TRAINING_CORPORA = sorted({model.corpus for model in CONFIG.embeddings.models.values()})


rule learn_phrases:
    """Learn phrases from one training text, and join them in it."""
    input:
        **TEXT,
        abstracts="results/corpus/abstracts.parquet",
        scores=lambda wildcards: RELEVANCE["scores"] if wildcards.corpus == "kept" else [],
    output:
        **text_files("results/phrases/{corpus}"),
        phrases="results/phrases/{corpus}/phrases.parquet",
    log:
        "results/logs/learn_phrases/{corpus}.log",
    benchmark:
        "results/timings/learn_phrases/{corpus}.tsv"
    wildcard_constraints:
        corpus="kept|all",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 1),
        runtime=scaled(5, 0.01),
    params:
        settings={"phrases": settings(CONFIG.phrases), **settings(CONFIG.relevance, "keep_retracted")},
        code=digest("learn_phrases"),
    script:
        "../scripts/learn_phrases.py"


rule phrases:
    """The training texts that the grid uses."""
    input:
        expand(rules.learn_phrases.output.phrases, corpus=TRAINING_CORPORA),
