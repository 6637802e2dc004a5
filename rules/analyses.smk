# Analyses: reference tables, maps, nearest foods, molecules and probes.

from veg2vec.references.sources import DOWNLOAD, source_files, source_paths, source_urls

REFERENCE_SOURCES = checked(source_paths, CONFIG.analyses.references)
REFERENCES = {name: f"results/references/{name}.parquet" for name in ("foods", "contents", "effects", "matches")}


MAPS = analysis_files("maps", "map_tests")
NEIGHBOURS = analysis_files("terms", "closest_foods", "substitutes", "effect_foods")
MOLECULES = analysis_files("molecules", "molecule_foods", "molecule_scores")
PROBES = analysis_files("probes")
ANALYSES = {**MAPS, **NEIGHBOURS, **MOLECULES, **PROBES}
REPORT_SECTIONS["analyses"] = [*MAPS.values(), *NEIGHBOURS.values(), *PROBES.values(), REFERENCES["foods"]]
REPORT_SECTIONS["molecules"] = [*MOLECULES.values(), NEIGHBOURS["terms"], REFERENCES["matches"]]


rule analyses:
    """Every analysis of the selected model."""
    input:
        **ANALYSES,


rule download_reference:
    """Fetch a reference table and check its checksum."""
    output:
        file=DOWNLOAD,
    log:
        "results/logs/download_reference/{sha256}.log",
    benchmark:
        "results/timings/download_reference/{sha256}.tsv"
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(500),
        runtime=scaled(60),
    params:
        settings=lambda wildcards: {"url": source_urls(CONFIG.analyses.references)[wildcards.sha256]},
    script:
        "../scripts/download_reference.py"


rule compile_references:
    """Read the reference tables and match their names to the lexicon's."""
    input:
        **LEXICON,
        sources=source_files(REFERENCE_SOURCES),
    output:
        **REFERENCES,
    log:
        "results/logs/compile_references.log",
    benchmark:
        "results/timings/compile_references.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        settings=REFERENCE_SOURCES,
        code=digest("compile_references"),
    script:
        "../scripts/compile_references.py"


rule map_foods:
    """Draw t-SNE maps of the foods, and test their clustering by permutation."""
    input:
        **LEXICON,
        **SELECTED,
        **REFERENCES,
    output:
        **MAPS,
    log:
        "results/logs/map_foods.log",
    benchmark:
        "results/timings/map_foods.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        settings=settings(CONFIG.analyses, "rare_below", "perplexity", "permutations", "seed"),
        code=digest("map_foods"),
    script:
        "../scripts/map_foods.py"


rule find_neighbours:
    """List closest foods, local substitutes and the foods nearest to each effect."""
    input:
        **LEXICON,
        **SELECTED,
        **REFERENCES,
        mentions=[*MENTIONS.values(), *TEXT.values()],
        local_foods=CONFIG.analyses.local_foods_table or [],
    output:
        **NEIGHBOURS,
    log:
        "results/logs/find_neighbours.log",
    benchmark:
        "results/timings/find_neighbours.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 1),
        runtime=scaled(10),
    params:
        settings=settings(
            CONFIG.analyses,
            "foods",
            "substitutes_for",
            "local_foods",
            "local_foods_table",
            "effects",
            "molecules",
            "molecules_near",
            "top",
            "rare_below",
        ),
        code=digest("find_neighbours"),
    script:
        "../scripts/find_neighbours.py"


rule rank_molecules:
    """Rank foods for every molecule, and score the ranking against published contents."""
    input:
        **LEXICON,
        **SELECTED,
        **REFERENCES,
        mentions=[*MENTIONS.values(), *TEXT.values()],
    output:
        **MOLECULES,
    log:
        "results/logs/rank_molecules.log",
    benchmark:
        "results/timings/rank_molecules.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 1),
        runtime=scaled(10),
    params:
        settings=settings(CONFIG.analyses, "molecules", "molecules_near", "molecule_count", "top", "rare_below", "seed"),
        code=digest("rank_molecules"),
    script:
        "../scripts/rank_molecules.py"


rule probe_vectors:
    """Predict foods' CBM count, alkalinity and group from their vectors."""
    input:
        **LEXICON,
        **SELECTED,
        **REFERENCES,
    output:
        **PROBES,
    log:
        "results/logs/probe_vectors.log",
    benchmark:
        "results/timings/probe_vectors.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(10),
    params:
        settings=settings(CONFIG.analyses, "seed"),
        code=digest("probe_vectors"),
    script:
        "../scripts/probe_vectors.py"
