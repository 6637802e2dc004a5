# For PBS, SGE and LSF. Needs the `cluster` extra, and VEG2VEC_SCHEDULER set to pbs, sge or lsf.
# VEG2VEC_SUBMIT_OPTIONS adds a site's own options, such as "-q long", to each submission.
__use_yte__: true
__definitions__:
  - import os, shlex, sys
  - queues = f"{shlex.quote(sys.executable)} -m veg2vec.workflow.queues"
  - scheduler = os.environ.get("VEG2VEC_SCHEDULER", "").lower()
  - assert scheduler in ("pbs", "sge", "lsf"), "set VEG2VEC_SCHEDULER to pbs, sge or lsf"

executor: cluster-generic
cluster-generic-submit-cmd: ?queues + " submit {threads} {resources.mem_mb} {resources.runtime}"
cluster-generic-status-cmd: ?queues + " status"
cluster-generic-cancel-cmd: ?"bkill" if scheduler == "lsf" else "qdel"
max-status-checks-per-second: 1
jobs: 100
# The most that one job may ask for. Left unset, it would be the submit host's number of cores.
cores: 32
# For the downloads and the small steps that stay on the submit host.
local-cores: 2
# Each retry asks for more memory and time.
retries: 2
keep-going: true
latency-wait: 60
