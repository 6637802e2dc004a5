# Search: an index of every abstract, answers to the configured questions, and near-duplicates.

from veg2vec.config.asking import AUTOMATIC, NO_ENCODER
from veg2vec.neural import extra

SEARCH_INDEX = {**LEXICON, **SELECTED, "folder": "results/search/index"}
SEARCH = {name: f"results/search/{name}.parquet" for name in ("answers", "duplicates", "scores")}
# Only an encoder that was asked for by name runs on a large corpus.
ENCODER_SHARDS = ["1-of-1"] if CONFIG.search.encoder in (None, AUTOMATIC, NO_ENCODER) else SHARDS

if CONFIG.search.questions or CONFIG.search.queries:
    REPORT_SECTIONS["search"] = list(SEARCH.values())


rule search:
    """The index that `veg2vec ask` reads, the answers, the near-duplicates and, given judgements, the scores."""
    input:
        **SEARCH,


rule index_abstracts:
    """Index the terms, vectors and sentences of every abstract."""
    input:
        **LEXICON,
        **SELECTED,
        **TEXT,
        leaderboard=EVALUATION["leaderboard"],
        models=expand(rules.train_model.output.vectors, model_id=MODELS),
        abstracts=CORPUS["abstracts"],
        designs=DESIGNS,
    output:
        folder=directory(SEARCH_INDEX["folder"]),
    log:
        "results/logs/index_abstracts.log",
    benchmark:
        "results/timings/index_abstracts.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 40, HEAPS_LAW),
        runtime=scaled(10, 0.02),
    params:
        code=digest("index_abstracts"),
    script:
        "../scripts/index_abstracts.py"


rule fetch_encoder:
    """Download a pretrained sentence encoder, where the run has one, so that no later job needs a network."""
    input:
        abstracts=CORPUS["abstracts"],
    output:
        fetched=temp(directory("results/search/shards/encoder")),
    log:
        "results/logs/fetch_encoder.log",
    benchmark:
        "results/timings/fetch_encoder.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000),
        runtime=scaled(30),
    params:
        settings=settings(CONFIG.search, "encoder"),
        neural=extra.is_available(),
        code=digest("fetch_encoder"),
    script:
        "../scripts/fetch_encoder.py"


rule encode_abstracts:
    """Encode one shard of the abstracts."""
    input:
        abstracts=CORPUS["abstracts"],
        fetched=rules.fetch_encoder.output.fetched,
    output:
        vectors=temp(directory("results/search/shards/vectors/{shard}")),
    log:
        "results/logs/encode_abstracts/{shard}.log",
    benchmark:
        "results/timings/encode_abstracts/{shard}.tsv"
    conda:
        ENVIRONMENT
    threads: 8
    resources:
        mem_mb=scaled(3000),
        runtime=scaled(20, 2 / len(ENCODER_SHARDS)),
    params:
        code=digest("encode_abstracts"),
    script:
        "../scripts/encode_abstracts.py"


rule merge_encodings:
    """Join the encoded shards, and whiten them."""
    input:
        abstracts=CORPUS["abstracts"],
        fetched=rules.fetch_encoder.output.fetched,
        shards=expand(rules.encode_abstracts.output.vectors, shard=ENCODER_SHARDS),
    output:
        encoded=directory("results/search/encoder"),
    log:
        "results/logs/merge_encodings.log",
    benchmark:
        "results/timings/merge_encodings.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 0.1),
        runtime=scaled(5, 0.005),
    params:
        code=digest("merge_encodings"),
    script:
        "../scripts/merge_encodings.py"


rule answer_questions:
    """Answer the configured questions with every method."""
    input:
        **SEARCH_INDEX,
        encoded=rules.merge_encodings.output.encoded,
        queries=CONFIG.search.queries or [],
    output:
        answers=SEARCH["answers"],
    log:
        "results/logs/answer_questions.log",
    benchmark:
        "results/timings/answer_questions.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(3000, 2),
        runtime=scaled(30),
    params:
        settings=settings(CONFIG.search, "questions", "top", "queries", "judgements"),
        code=digest("answer_questions"),
    script:
        "../scripts/answer_questions.py"


rule find_duplicates:
    """List pairs of abstracts that say the same in other words."""
    input:
        **SEARCH_INDEX,
        # Snakemake gives a folder no size, so the resources follow this file.
        abstracts=CORPUS["abstracts"],
    output:
        duplicates=SEARCH["duplicates"],
    log:
        "results/logs/find_duplicates.log",
    benchmark:
        "results/timings/find_duplicates.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 1.5),
        runtime=scaled(30, 0.1),
    params:
        settings=settings(CONFIG.search, "duplicate_distance"),
        code=digest("find_duplicates"),
    script:
        "../scripts/find_duplicates.py"


rule score_search:
    """Score every method against relevance judgements. Without any, the table is empty."""
    input:
        **SEARCH_INDEX,
        encoded=rules.merge_encodings.output.encoded,
        queries=CONFIG.search.queries or [],
        judgements=CONFIG.search.judgements or [],
    output:
        scores=SEARCH["scores"],
    log:
        "results/logs/score_search.log",
    benchmark:
        "results/timings/score_search.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(3000, 2),
        runtime=scaled(60),
    params:
        code=digest("score_search"),
    script:
        "../scripts/score_search.py"
