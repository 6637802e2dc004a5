# Meals (opt-in): models that code a meal in words to the foods of a database.

from veg2vec.meals import files as meal_files
from veg2vec.neural.extra import is_available as has_neural_extra

MEAL_INPUTS = {"foods": meal_file(meal_files.FOODS), "logs": meal_file(meal_files.LOGS)}
MEAL_RERANKERS = [meal_files.RERANKER, *([meal_files.RERANKER_NO_LOGS] if CONFIG.meals.logs.train else [])]
MEAL_CNN = {
    "cnn": meal_file(meal_files.PUBLISHED, meal_files.CNN),
    "meal_level": meal_file(meal_files.PUBLISHED, meal_files.CNN_MEAL_LEVEL),
    "baseline": meal_file(meal_files.PUBLISHED, meal_files.CRF_BASELINE),
}
MEAL_INSPECTION = {"profiles": meal_file("profiles.parquet"), "neighbours": meal_file("neighbours.parquet")}
WITH_MEAL_CNN = CONFIG.meals.cnn_epochs > 0 and has_neural_extra()
MEAL_RESULTS = [
    meal_file("scores.parquet"),
    meal_file(meal_files.CONCEPTS),
    *(MEAL_INSPECTION.values() if WITH_MEAL_CNN else []),
]
if CONFIG.meals.usda:
    REPORT_SECTIONS["meals"] = MEAL_RESULTS


rule meals:
    """The trained methods for `veg2vec meal`, and their scores."""
    input:
        MEAL_RESULTS,


rule read_food_database:
    """Read SR, FNDDS, FoodData Central or the user's table."""
    input:
        database=food_database,
        measures=[CONFIG.meals.portions] if CONFIG.meals.portions else [],
    output:
        foods=MEAL_INPUTS["foods"],
        portions=meal_file(meal_files.PORTIONS),
    log:
        "results/logs/read_food_database.log",
    benchmark:
        "results/timings/read_food_database.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(20),
    params:
        settings=settings(CONFIG.meals, "usda"),
        code=digest("read_food_database"),
    script:
        "../scripts/read_food_database.py"


rule link_food_concepts:
    """Tie each plant food to its concept in the lexicon."""
    input:
        **LEXICON,
        foods=MEAL_INPUTS["foods"],
    output:
        links=meal_file(meal_files.CONCEPTS),
    log:
        "results/logs/link_food_concepts.log",
    benchmark:
        "results/timings/link_food_concepts.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(5),
    params:
        code=digest("link_food_concepts"),
    script:
        "../scripts/link_food_concepts.py"


rule read_meal_logs:
    """Check the logs against the database, and hold out the splits that are missing."""
    input:
        **CONFIG.meals.logs.model_dump(exclude_none=True),
        foods=MEAL_INPUTS["foods"],
    output:
        logs=MEAL_INPUTS["logs"],
    log:
        "results/logs/read_meal_logs.log",
    benchmark:
        "results/timings/read_meal_logs.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 20),
        runtime=scaled(5),
    params:
        settings=settings(CONFIG.meals, "seed"),
        code=digest("read_meal_logs"),
    script:
        "../scripts/read_meal_logs.py"


rule train_meal_reranker:
    """Train the default method; a second copy never sees the logs."""
    input:
        foods=MEAL_INPUTS["foods"],
        logs=lambda wildcards: [MEAL_INPUTS["logs"]] if wildcards.model == meal_files.RERANKER else [],
    output:
        **reranker_files("{model}"),
    log:
        "results/logs/train_meal_{model}.log",
    benchmark:
        "results/timings/train_meal_{model}.tsv"
    wildcard_constraints:
        model="|".join(MEAL_RERANKERS),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 500),
        runtime=scaled(15, 5),
    params:
        settings=settings(CONFIG.meals, "generated_meals", "seed"),
        code=digest("train_meal_reranker"),
    script:
        "../scripts/train_meal_reranker.py"


rule train_meal_cnn:
    """Train the published encoders, retrain them on decoded spans, and train the CRF baseline."""
    input:
        **MEAL_INPUTS,
    output:
        **MEAL_CNN,
    log:
        "results/logs/train_meal_cnn.log",
    benchmark:
        "results/timings/train_meal_cnn.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 200),
        runtime=scaled(30, 10),
    params:
        settings=settings(CONFIG.meals, "generated_meals", "cnn_epochs", "seed"),
        code=digest("train_meal_cnn"),
    script:
        "../scripts/train_meal_cnn.py"


rule inspect_meal_cnn:
    """Tabulate per-word score profiles and each food's nearest neighbours."""
    input:
        **MEAL_INPUTS,
        cnn=MEAL_CNN["cnn"],
    output:
        **MEAL_INSPECTION,
    log:
        "results/logs/inspect_meal_cnn.log",
    benchmark:
        "results/timings/inspect_meal_cnn.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500),
        runtime=scaled(5),
    params:
        settings=settings(CONFIG.meals, "generated_meals", "seed"),
        code=digest("inspect_meal_cnn"),
    script:
        "../scripts/inspect_meal_cnn.py"


rule evaluate_meals:
    """Score every method, with the ablation of decoding and retraining."""
    input:
        **MEAL_INPUTS,
        rerankers=[path for model in MEAL_RERANKERS for path in reranker_files(model).values()],
        published=list(MEAL_CNN.values()) if WITH_MEAL_CNN else [],
    output:
        scores=meal_file("scores.parquet"),
    log:
        "results/logs/evaluate_meals.log",
    benchmark:
        "results/timings/evaluate_meals.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 10),
        runtime=scaled(15),
    params:
        settings=settings(CONFIG.meals, "generated_meals", "seed"),
        code=digest("evaluate_meals"),
    script:
        "../scripts/evaluate_meals.py"
