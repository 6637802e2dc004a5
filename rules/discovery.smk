# Discovery: rankings of links not yet written about, tested on one slice of the past for each cutoff year.

BACKTEST = {
    name: f"results/discovery/{name}.parquet" for name in ("backtest", "summary", "timeline", "calibration", "cutoffs")
}
HYPOTHESES = {
    name: f"results/discovery/{name}.parquet" for name in ("hypotheses", "compound_hypotheses", "bridges", "evidence")
}
RANKING = "results/discovery/rankings/{cutoff}.parquet"
PUBLISHED = "results/discovery/published.parquet"
CHECKS_PUBMED = CONFIG.sources.pubmed.email and CONFIG.discovery.pubmed_top
SLICE_SETTINGS = {
    "phrases": settings(CONFIG.phrases),
    "discovery": settings(CONFIG.discovery, "min_abstracts", "min_target_abstracts", "vectors"),
}
REPORT_SECTIONS["discovery"] = [*BACKTEST.values(), *HYPOTHESES.values()]


rule discover:
    """The backtest and today's hypotheses."""
    input:
        **BACKTEST,
        **HYPOTHESES,


rule train_slice:
    """Filter, phrase and embed the abstracts up to a cutoff, and describe its candidate links."""
    input:
        **LEXICON,
        **TEXT,
        abstracts="results/corpus/abstracts.parquet",
        cues=RELEVANCE_CUES,
        labels=RELEVANCE["labels"],
    output:
        **slice_files("{cutoff}"),
    log:
        "results/logs/train_slice/{cutoff}.log",
    benchmark:
        "results/timings/train_slice/{cutoff}.tsv"
    wildcard_constraints:
        cutoff=r"\d{4}",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 1.5),
        runtime=scaled(10, 0.1),
    params:
        settings={**SLICE_SETTINGS, "relevance": settings(CONFIG.relevance)},
        code=digest("train_slice"),
    script:
        "../scripts/train_slice.py"


rule train_today:
    """Embed all kept abstracts as the slices were, and describe today's candidate links."""
    input:
        **LEXICON,
        **TEXT,
        abstracts="results/corpus/abstracts.parquet",
        scores=RELEVANCE["scores"],
    output:
        **slice_files("today"),
    log:
        "results/logs/train_today.log",
    benchmark:
        "results/timings/train_today.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(2000, 1.5),
        runtime=scaled(10, 0.1),
    params:
        settings=SLICE_SETTINGS,
        code=digest("train_today"),
    script:
        "../scripts/train_today.py"


rule rank_candidates:
    """Rank one cutoff's candidates by every method, ours fitted on earlier cutoffs."""
    input:
        **slice_files("{cutoff}", ["kept", "candidates"]),
        **MENTIONS,
        earlier=earlier_candidates,
    output:
        ranking=RANKING,
    log:
        "results/logs/rank_candidates/{cutoff}.log",
    benchmark:
        "results/timings/rank_candidates/{cutoff}.tsv"
    wildcard_constraints:
        cutoff=r"\d{4}|today",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 6),
        runtime=scaled(5, 0.01),
    params:
        settings=settings(CONFIG.discovery, "horizon"),
        code=digest("rank_candidates"),
    script:
        "../scripts/rank_candidates.py"


rule backtest_rankings:
    """Set each cutoff's rankings against what was published afterwards."""
    input:
        **MENTIONS,
        rankings=expand(RANKING, cutoff=CONFIG.discovery.cutoffs),
    output:
        **BACKTEST,
    log:
        "results/logs/backtest_rankings.log",
    benchmark:
        "results/timings/backtest_rankings.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1000, 20),
        runtime=scaled(5, 0.01),
    params:
        settings=settings(CONFIG.discovery, "horizon"),
        code=digest("backtest_rankings"),
    script:
        "../scripts/backtest_rankings.py"


rule list_hypotheses:
    """List today's best candidates with their bridges and papers."""
    input:
        **MENTIONS,
        abstracts="results/corpus/abstracts.parquet",
        ranking=RANKING.format(cutoff="today"),
        published=PUBLISHED if CHECKS_PUBMED else [],
    output:
        **HYPOTHESES,
    log:
        "results/logs/list_hypotheses.log",
    benchmark:
        "results/timings/list_hypotheses.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(1500, 2),
        runtime=scaled(5, 0.01),
    params:
        settings=settings(CONFIG.discovery, "top"),
        code=digest("list_hypotheses"),
    script:
        "../scripts/list_hypotheses.py"


if CHECKS_PUBMED:

    rule count_published:
        """Count the top hypotheses' hits in all of PubMed."""
        input:
            **LEXICON,
            ranking=RANKING.format(cutoff="today"),
        output:
            published=PUBLISHED,
        log:
            "results/logs/count_published.log",
        benchmark:
            "results/timings/count_published.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=scaled(1000),
            runtime=scaled(60),
            ncbi=1,
        params:
            settings={"pubmed": PUBMED_ACCESS, "top": CONFIG.discovery.pubmed_top},
            code=digest("count_published"),
        script:
            "../scripts/count_published.py"
