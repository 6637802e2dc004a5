# Bias: association tests on the selected model, on the year slices, and after debiasing.

BIAS = {name: f"results/bias/{name}.parquet" for name in ("weat", "years", "words", "clusters")}
BIAS_YEARS = CONFIG.discovery.cutoffs if CONFIG.bias.years is None else CONFIG.bias.years

if CONFIG.bias.enabled or CONFIG.bias.lists or CONFIG.bias.pairs:
    REPORT_SECTIONS["bias"] = list(BIAS.values())


rule bias:
    """The audit's tables."""
    input:
        **BIAS,


rule train_counterfactual:
    """Train the selected model again, with the word pairs swapped in half of the abstracts."""
    input:
        **LEXICON,
        leaderboard=EVALUATION["leaderboard"],
        texts=expand(rules.learn_phrases.output.tokens, corpus=TRAINING_CORPORA),
        pairs=CONFIG.bias.pairs_path,
    output:
        vectors="results/bias/counterfactual/vectors.parquet",
    log:
        "results/logs/train_counterfactual.log",
    benchmark:
        "results/timings/train_counterfactual.tsv"
    conda:
        ENVIRONMENT
    threads: max(model.threads for model in MODELS.values())
    resources:
        mem_mb=scaled(2000, 20),
        runtime=lambda wildcards, input, attempt: max(m.minutes(input.size_mb) for m in MODELS.values()) * attempt,
    params:
        code=digest("train_counterfactual"),
    script:
        "../scripts/train_counterfactual.py"


rule audit_bias:
    """Measure each association, and what projection and counterfactual text leave of it."""
    input:
        **LEXICON,
        vectors=SELECTED["vectors"],
        slices=[slice_files(year)["vectors"] for year in BIAS_YEARS],
        counterfactual=rules.train_counterfactual.output.vectors if CONFIG.bias.counterfactual else [],
        lists=CONFIG.bias.list_paths,
        pairs=CONFIG.bias.pairs_path,
    output:
        **BIAS,
    log:
        "results/logs/audit_bias.log",
    benchmark:
        "results/timings/audit_bias.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 1.5),
        runtime=scaled(10),
    params:
        settings=settings(CONFIG.bias, "lists", "builtin", "pairs", "min_words", "min_count", "permutations"),
        code=digest("audit_bias"),
    script:
        "../scripts/audit_bias.py"
