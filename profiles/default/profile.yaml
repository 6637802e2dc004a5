# Snakemake applies this to every run, together with any --profile.

# A killed run leaves its last jobs marked as incomplete.
rerun-incomplete: true

# By default Snakemake weighs every waiting job whenever one ends, which with PubMed's 1,300 files outlasts the job.
scheduler: greedy
scheduler-subsample: 100

# On a cluster, short jobs that can run side by side share one submission. A local run ignores this.
groups:
  read_source: read
  score_model: score
  rank_candidates: rank
  map_foods: analyse
  find_neighbours: analyse
  rank_molecules: analyse
  probe_vectors: analyse
group-components:
  read: 8
  score: 8
  rank: 4
  analyse: 4
