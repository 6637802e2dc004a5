# Models: one job per point of the embeddings grid.

import re

MODELS = CONFIG.embeddings.models


rule models:
    """Every model of the grid."""
    input:
        expand("results/models/{model_id}/vectors.parquet", model_id=MODELS),


rule train_model:
    """Train one model's word vectors."""
    input:
        unpack(lambda wildcards: text_files(f"results/phrases/{MODELS[wildcards.model_id].corpus}")),
    output:
        vectors="results/models/{model_id}/vectors.parquet",
        training="results/models/{model_id}/training.parquet",
        subwords="results/models/{model_id}/subwords.parquet",
    log:
        "results/logs/train_model/{model_id}.log",
    benchmark:
        "results/timings/train_model/{model_id}.tsv"
    wildcard_constraints:
        model_id="|".join(map(re.escape, MODELS)),
    conda:
        ENVIRONMENT
    threads: lambda wildcards: MODELS[wildcards.model_id].threads
    resources:
        mem_mb=model_memory,
        runtime=lambda wildcards, input, attempt: MODELS[wildcards.model_id].minutes(input.size_mb) * attempt,
    params:
        settings=lambda wildcards: settings(MODELS[wildcards.model_id]),
        code=digest("train_model"),
    script:
        "../scripts/train_model.py"
