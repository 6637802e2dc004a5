# Retrieval from PubMed. What arrives is kept in downloads/, which is no rule's output, so no rerun deletes it.

PUBMED = {name: f"results/pubmed/{name}.parquet" for name in ("queries", "hits", "records")}
PUBMED_ACCESS = settings(CONFIG.sources.pubmed, "email", "refresh", "timeout", "attempts", "base_url")
SEARCHES_LEXICON = not (CONFIG.sources.pubmed.queries or CONFIG.sources.pubmed.pmids)

# Every rule that calls NCBI claims this resource, so that only one runs at a time, on a cluster too.
workflow.register_resource("ncbi", 1)


if CONFIG.sources.pubmed.email:

    rule search_pubmed:
        """List every hit of every query, and take all of them or an even sample."""
        input:
            lexicon=list(LEXICON.values()) if SEARCHES_LEXICON else [],
            lists=CONFIG.sources.pubmed.pmid_files,
        output:
            queries=PUBMED["queries"],
            hits=PUBMED["hits"],
        log:
            "results/logs/search_pubmed.log",
        benchmark:
            "results/timings/search_pubmed.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=scaled(2000),
            runtime=scaled(60),
            ncbi=1,
        params:
            settings=settings(CONFIG.sources.pubmed),
            code=digest("search_pubmed"),
        script:
            "../scripts/search_pubmed.py"

    rule fetch_pubmed:
        """Download each record that is not yet here, once, and check that all have arrived."""
        input:
            hits=PUBMED["hits"],
        output:
            records=PUBMED["records"],
        log:
            "results/logs/fetch_pubmed.log",
        benchmark:
            "results/timings/fetch_pubmed.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=scaled(2000, 50),
            runtime=scaled(30, 20),
            ncbi=1,
        params:
            settings=PUBMED_ACCESS,
            code=digest("fetch_pubmed"),
        script:
            "../scripts/fetch_pubmed.py"
