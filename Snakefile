# veg2vec: from PubMed abstracts to word embeddings, backtested hypotheses and a report.

from snakemake.utils import min_version

min_version("9.27")


include: "rules/common.smk"
include: "rules/missing.smk"
include: "rules/paths.smk"
include: "rules/lexicon.smk"
include: "rules/pubmed.smk"
include: "rules/corpus.smk"
include: "rules/text.smk"
include: "rules/relevance.smk"
include: "rules/phrases.smk"
include: "rules/models.smk"
include: "rules/evaluate.smk"
include: "rules/mentions.smk"
include: "rules/discovery.smk"
include: "rules/analyses.smk"
include: "rules/search.smk"
include: "rules/items.smk"
include: "rules/bias.smk"
include: "rules/meals.smk"
include: "rules/recipes.smk"
include: "rules/report.smk"


onerror:
    # Repeated last, because Snakemake's own account of a failure buries it.
    print(*errors_since(Path("results/logs"), STARTED), sep="\n", file=sys.stderr)


rule all:
    """The report, the explorer and everything that they show."""
    default_target: True
    input:
        rules.report.input,
