# Recipes (opt-in): a joint embedding of photos and recipes, and its baselines.


RECIPE_PAIRS = recipe_outputs("recipes", "photos")
RECIPE_INDEX = recipe_outputs("model", "recipe_vectors", "photo_vectors")
RECIPE_ENCODERS = {
    "default": settings(CONFIG.recipes, "backbone", "text_encoder"),
    "baseline": settings(CONFIG.recipes.baselines, "backbone"),
}
# With one backbone for both, its features are computed once.
BASELINE_ENCODERS = "default" if CONFIG.recipes.baselines.backbone == CONFIG.recipes.backbone else "baseline"
RECIPE_SCORES = {name: f"results/recipes/scores/{name}.parquet" for name in ("default", "baselines")}
RECIPE_RESULTS = recipe_outputs("recipes", "photos", "skipped", "retrieval", "examples", "units")
if CONFIG.recipes.data:
    REPORT_SECTIONS["recipes"] = list(RECIPE_RESULTS.values())


rule recipes:
    """The model for `veg2vec dish`, its scores, and the literature on its foods if there are sources."""
    input:
        *RECIPE_RESULTS.values(),
        *(MENTIONS.values() if CONFIG.sources.files or CONFIG.sources.pubmed.email else []),


rule read_recipes:
    """Read Recipe1M's layout or a table, and extract the ingredients' names."""
    input:
        sources=recipe_sources,
    output:
        **recipe_outputs("recipes"),
    log:
        "results/logs/read_recipes.log",
    benchmark:
        "results/timings/read_recipes.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 1),
        runtime=scaled(10, 0.05),
    params:
        settings=settings(CONFIG.recipes, "data"),
        code=digest("read_recipes"),
    script:
        "../scripts/read_recipes.py"


rule screen_recipe_photos:
    """Open every photo once; count and skip the missing and broken ones."""
    input:
        **recipe_outputs("recipes"),
    output:
        **recipe_outputs("photos", "skipped"),
    log:
        "results/logs/screen_recipe_photos.log",
    benchmark:
        "results/timings/screen_recipe_photos.tsv"
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=scaled(3000),
        runtime=scaled(20, 0.5),
    params:
        code=digest("screen_recipe_photos"),
    script:
        "../scripts/screen_recipe_photos.py"


rule find_recipe_foods:
    """Tie each recipe to the lexicon's foods."""
    input:
        **LEXICON,
        **recipe_outputs("recipes"),
    output:
        **recipe_outputs("foods"),
    log:
        "results/logs/find_recipe_foods.log",
    benchmark:
        "results/timings/find_recipe_foods.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(10, 0.02),
    params:
        code=digest("find_recipe_foods"),
    script:
        "../scripts/find_recipe_foods.py"


rule copy_recipe_encoders:
    """Download the pretrained networks once, so that no later job or query needs a network."""
    output:
        encoders=directory("results/recipes/encoders/{role}"),
    log:
        "results/logs/copy_recipe_encoders/{role}.log",
    benchmark:
        "results/timings/copy_recipe_encoders/{role}.tsv"
    wildcard_constraints:
        role="default|baseline",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(3000),
        runtime=scaled(30),
    params:
        settings=lambda wildcards: RECIPE_ENCODERS[wildcards.role],
        code=digest("copy_recipe_encoders"),
    script:
        "../scripts/copy_recipe_encoders.py"


rule encode_recipe_photos:
    """Compute one shard of a backbone's image features."""
    input:
        **recipe_outputs("photos"),
        encoders="results/recipes/encoders/{role}",
    output:
        features="results/recipes/features/photos-{role}/{shard}-of-{shards}.parquet",
    log:
        "results/logs/encode_recipe_photos/{role}-{shard}-of-{shards}.log",
    benchmark:
        "results/timings/encode_recipe_photos/{role}-{shard}-of-{shards}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2500, 2),
        runtime=scaled(30, 1),
    params:
        code=digest("encode_recipe_photos"),
    script:
        "../scripts/encode_recipe_photos.py"


rule encode_recipe_captions:
    """Compute one shard of the text features of titles and ingredient names."""
    input:
        **recipe_outputs("recipes", "encoders"),
    output:
        features="results/recipes/features/captions/{shard}-of-{shards}.parquet",
    log:
        "results/logs/encode_recipe_captions/{shard}-of-{shards}.log",
    benchmark:
        "results/timings/encode_recipe_captions/{shard}-of-{shards}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2500, 3),
        runtime=scaled(30, 3),
    params:
        code=digest("encode_recipe_captions"),
    script:
        "../scripts/encode_recipe_captions.py"


rule train_recipe_model:
    """Train and score the default model, and place the whole collection in its space."""
    input:
        **RECIPE_PAIRS,
        **recipe_outputs("encoders"),
        photo_features=recipe_shards("photos-default"),
        caption_features=recipe_shards("captions"),
    output:
        **RECIPE_INDEX,
        scores=RECIPE_SCORES["default"],
    log:
        "results/logs/train_recipe_model.log",
    benchmark:
        "results/timings/train_recipe_model.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 2),
        runtime=scaled(10, 0.02),
    params:
        settings=settings(CONFIG.recipes, "epochs", "seed"),
        code=digest("train_recipe_model"),
    script:
        "../scripts/train_recipe_model.py"


rule score_recipe_baselines:
    """Train and score CCA, the published model, and the latter without its regulariser."""
    input:
        **RECIPE_PAIRS,
        features=recipe_shards(f"photos-{BASELINE_ENCODERS}"),
    output:
        scores=RECIPE_SCORES["baselines"],
    log:
        "results/logs/score_recipe_baselines.log",
    benchmark:
        "results/timings/score_recipe_baselines.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 3),
        runtime=scaled(20, 0.1),
    params:
        settings=settings(CONFIG.recipes, "baselines", "seed"),
        code=digest("score_recipe_baselines"),
    script:
        "../scripts/score_recipe_baselines.py"


rule gather_recipe_scores:
    """Put every method's scores in one table."""
    input:
        scores=list(RECIPE_SCORES.values()) if CONFIG.recipes.baselines.enabled else [RECIPE_SCORES["default"]],
    output:
        **recipe_outputs("retrieval"),
    log:
        "results/logs/gather_recipe_scores.log",
    benchmark:
        "results/timings/gather_recipe_scores.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(5),
    params:
        code=digest("gather_recipe_scores"),
    script:
        "../scripts/gather_recipe_scores.py"


rule inspect_recipe_model:
    """Collect example retrievals, and the photos, regions and texts that most activate a unit."""
    input:
        **RECIPE_PAIRS,
        **RECIPE_INDEX,
        **recipe_outputs("encoders", "foods"),
    output:
        **recipe_outputs("examples", "units"),
    log:
        "results/logs/inspect_recipe_model.log",
    benchmark:
        "results/timings/inspect_recipe_model.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2500, 1),
        runtime=scaled(15),
    params:
        settings=settings(CONFIG.recipes, "seed"),
        code=digest("inspect_recipe_model"),
    script:
        "../scripts/inspect_recipe_model.py"
