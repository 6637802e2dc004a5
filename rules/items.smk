# Items: vectors and similarities for the rows of a user's table.

ITEMS = {
    "scored": "results/items/items.parquet",
    **{name: f"results/items/{name}.parquet" for name in ("unscored", "tfidf", "neighbours")},
}

if CONFIG.items.table:
    REPORT_SECTIONS["items"] = list(ITEMS.values())


rule items:
    """Each item's vector, its most and least similar items, and the TF-IDF matrix."""
    input:
        **ITEMS,


rule embed_items:
    """Pool each item's word vectors, and compare the items."""
    input:
        **LEXICON,
        table=lambda wildcards: checked(CONFIG.items.required_table),
        selected=list(SELECTED.values()) if CONFIG.items.vectors == "selected" else [],
    output:
        **ITEMS,
    log:
        "results/logs/embed_items.log",
    benchmark:
        "results/timings/embed_items.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 20),
        runtime=scaled(30, 0.5),
    params:
        settings=settings(CONFIG.items),
        code=digest("embed_items"),
    script:
        "../scripts/embed_items.py"
