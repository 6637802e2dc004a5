# The corpus: each source is read by its own job, and the records merge into one row per paper.

from veg2vec.corpus.sources import PUBMED_SOURCE, no_source, source_files

CORPUS = {name: f"results/corpus/{name}.parquet" for name in ("abstracts", "account", "left_out")}
SOURCE_FILES = {file.slug: file for file in checked(source_files, CONFIG.sources)}
PARTS = {file.name: f"results/corpus/parts/{slug}.parquet" for slug, file in SOURCE_FILES.items()}
REPORT_SECTIONS["corpus"] = [CORPUS["abstracts"], CORPUS["account"]]
if CONFIG.sources.pubmed.email:
    PARTS[PUBMED_SOURCE] = PUBMED["records"]
    REPORT_SECTIONS["corpus"].append(PUBMED["queries"])


rule corpus:
    """One row per paper with an abstract, and an account of every other record."""
    input:
        **CORPUS,


rule read_source:
    """Read one file, in any supported format."""
    input:
        file=lambda wildcards: str(SOURCE_FILES[wildcards.source].path),
        checksums=lambda wildcards: SOURCE_FILES[wildcards.source].checksums,
    output:
        part="results/corpus/parts/{source}.parquet",
    log:
        "results/logs/read_source/{source}.log",
    benchmark:
        "results/timings/read_source/{source}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000),
        runtime=scaled(5, 0.02),
    params:
        code=digest("read_source"),
        # Snakemake alone misses a file that was replaced by one with an older date.
        size=lambda wildcards: SOURCE_FILES[wildcards.source].path.stat().st_size,
    script:
        "../scripts/read_source.py"


rule merge_corpus:
    """Apply revisions and deletions, join duplicates, and count what became of every record."""
    input:
        parts=lambda wildcards: list(PARTS.values()) or checked(no_source),
    output:
        **CORPUS,
    log:
        "results/logs/merge_corpus.log",
    benchmark:
        "results/timings/merge_corpus.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 0.6),
        runtime=scaled(5, 0.005),
    params:
        settings={"sources": list(PARTS)},
        code=digest("merge_corpus"),
    script:
        "../scripts/merge_corpus.py"
