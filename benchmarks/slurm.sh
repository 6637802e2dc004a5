#!/usr/bin/env bash
# Runs a study locally and through a one-node Slurm on loopback, and compares the tables.
#
#     benchmarks/slurm.sh FOLDER [SNAKEMAKE ARGUMENTS]
#
# For a disposable Debian or Ubuntu machine, as root: it installs Slurm and starts its daemons.
# Without arguments the study is the demo. FOLDER keeps the local run, so a second call reuses it.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
python=${PYTHON:-$root/.venv/bin/python}
folder=$(realpath --canonicalize-missing "${1:?give a folder to work in}")
shift

fail() { echo "$1" >&2; exit 1; }
[ "$(id -u)" = 0 ] || fail "This needs root, and a disposable machine."
conf=/etc/slurm/slurm.conf
[ ! -e "$conf" ] || fail "$conf exists: this machine has a Slurm of its own."
# The daemons listen on the address of the host's name.
getent ahostsv4 "$(hostname)" | grep -q '^127\.' || fail "$(hostname) must resolve to a loopback address."
if ! command -v slurmctld >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends slurmctld slurmd slurm-client munge
fi

state=$(mktemp -d)
stop() {
  for daemon in slurmd slurmctld munged; do
    [ -f "$state/$daemon.pid" ] && kill "$(cat "$state/$daemon.pid")" && sleep 2
  done
  rm -rf "$state" "$conf"
}
trap stop EXIT
chmod 755 "$state"
cat > "$conf" <<CONF
ClusterName=local
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/slurmctld
SlurmdSpoolDir=$state/slurmd
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
SlurmctldLogFile=$state/slurmctld.log
SlurmdLogFile=$state/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
ReturnToService=2
# More than the machine may have, so that the profile runs as it is.
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=8 RealMemory=16000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONF
mungekey --keyfile "$state/munge.key"
munged --socket "$state/munge.socket" --key-file "$state/munge.key" --pid-file "$state/munged.pid" \
  --log-file "$state/munged.log" --seed-file "$state/munged.seed"
slurmctld
slurmd
for _ in $(seq 30); do [ "$(sinfo --noheader --format %T)" = idle ] && break; sleep 1; done
[ "$(sinfo --noheader --format %T)" = idle ] || fail "Slurm did not start: $(tail -n 5 "$state"/slurm*.log)"

run() { "$python" -m snakemake --snakefile "$root/Snakefile" "$@"; }
rm -rf "$folder/slurm"
run "$@" --directory "$folder/local" --cores all --quiet rules host
# There is no accounting database, so the states come from squeue.
run "$@" --directory "$folder/slurm" --profile "$root/profiles/slurm" --retries 0 --slurm-status-command squeue \
  --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2
"$python" "$root/tests/support/equal_tables.py" "$folder/local/results" "$folder/slurm/results"
