# Evaluation: one exam, a score per model, the leaderboard and the selected model.

EXAM = {name: f"results/evaluation/exam/{name}.parquet" for name in ("analogies", "word_pairs", "foods")}
EVALUATION = {name: f"results/evaluation/{name}.parquet" for name in ("leaderboard", "scores")}
SELECTED = {
    "vectors": "results/selected/vectors.parquet",
    "unit_vectors": "results/selected/unit_vectors.npy",
    "subwords": "results/selected/subwords.parquet",
    "phrases": "results/selected/phrases.parquet",
    "query_settings": "results/selected/settings.json",
}
REPORT_SECTIONS["phrases"] = [
    *LEXICON.values(),
    TEXT["vocabulary"],
    EVALUATION["leaderboard"],
    SELECTED["phrases"],
]
REPORT_SECTIONS["models"] = [*EVALUATION.values()]


rule evaluate:
    """The leaderboard and the selected model."""
    input:
        **EVALUATION,
        **SELECTED,


rule set_exam:
    """Choose the questions that every model will face."""
    input:
        **LEXICON,
        vocabulary=TEXT["vocabulary"],
        grammar=CONFIG.evaluation.grammar or [],
        analogies=CONFIG.evaluation.analogies,
        word_pairs=CONFIG.evaluation.word_pairs,
    output:
        **EXAM,
    log:
        "results/logs/set_exam.log",
    benchmark:
        "results/timings/set_exam.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, 10),
        runtime=scaled(5),
    params:
        settings=settings(CONFIG.evaluation, "min_count"),
        code=digest("set_exam"),
    script:
        "../scripts/set_exam.py"


rule score_model:
    """Score one model on the exam."""
    input:
        **LEXICON,
        **EXAM,
        vectors=rules.train_model.output.vectors,
    output:
        scores="results/evaluation/models/{model_id}.parquet",
    log:
        "results/logs/score_model/{model_id}.log",
    benchmark:
        "results/timings/score_model/{model_id}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(600, 4),
        runtime=scaled(5, 0.01),
    params:
        settings=settings(CONFIG.evaluation, "analogy_method"),
        code=digest("score_model"),
    script:
        "../scripts/score_model.py"


rule rank_models:
    """Rank the models on the selection half of the exam."""
    input:
        scores=expand(rules.score_model.output.scores, model_id=MODELS),
        trainings=expand(rules.train_model.output.training, model_id=MODELS),
    output:
        **EVALUATION,
    log:
        "results/logs/rank_models.log",
    benchmark:
        "results/timings/rank_models.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        settings={model_id: settings(model) for model_id, model in MODELS.items()},
        code=digest("rank_models"),
    script:
        "../scripts/rank_models.py"


rule export_selected:
    """Copy the best model to where queries look, and export it in word2vec format."""
    input:
        leaderboard=EVALUATION["leaderboard"],
        vectors=expand(rules.train_model.output.vectors, model_id=MODELS),
        subwords=expand(rules.train_model.output.subwords, model_id=MODELS),
        phrases=expand(rules.learn_phrases.output.phrases, corpus=TRAINING_CORPORA),
    output:
        **SELECTED,
        word2vec="results/selected/word2vec.bin",
    log:
        "results/logs/export_selected.log",
    benchmark:
        "results/timings/export_selected.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 3 / len(MODELS)),  # Every model is an input, and only one is loaded.
        runtime=scaled(10),
    params:
        settings=settings(CONFIG.evaluation, "analogy_method") | settings(CONFIG.analyses, "rare_below"),
        code=digest("export_selected"),
    script:
        "../scripts/export_selected.py"
