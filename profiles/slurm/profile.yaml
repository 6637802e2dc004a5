# Needs the `cluster` extra. To choose a partition or an account, add
#   --default-resources slurm_partition=NAME slurm_account=NAME
executor: slurm
jobs: 100
# The most that one job may ask for. Left unset, it would be the submit host's number of cores.
cores: 32
# For the downloads and the small steps that stay on the submit host.
local-cores: 2
# Each retry asks for more memory and time.
retries: 2
keep-going: true
latency-wait: 60
slurm-init-seconds-before-status-checks: 10
