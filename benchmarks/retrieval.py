"""Retrieves the real corpus from a loopback server that fails 10% of requests, killing the workflow twice.

Usage: VEG2VEC_DATA=... python benchmarks/retrieval.py
"""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests/support"))

from eutils_server import FAULTS, EutilsServer  # noqa: E402

QUERIES = ["all[sb]", "diet", "plant", '"green tea"[tiab]']
FAILING_SHARE, RATE, RETRY_AFTER, TIMEOUT = 0.1, 3, 2, 5
KILL_AFTER = (0.3, 0.6)
"""The shares of the corpus that have been sent when the workflow is killed."""


def shared_papers() -> pd.DataFrame:
    papers = pd.read_parquet(
        Path(os.environ["VEG2VEC_DATA"]) / "corpus",
        columns=["pmid", "title", "abstract", "year"],
        ignore_prefixes=["relevance"],
    )
    papers = papers.dropna(subset="pmid").drop_duplicates("pmid").fillna({"title": "", "year": 2000})
    for name in ("title", "abstract"):  # XML cannot hold control characters.
        papers[name] = papers[name].str.replace("[\x00-\x1f\ufffe\uffff]", " ", regex=True)
    papers = papers.astype({"pmid": int, "year": int})
    return papers.assign(created=pd.to_datetime(papers["year"].astype("str"), format="%Y"), retracted=False)


def run_workflow(server: EutilsServer, folder: Path, kill_at: float) -> float:
    """Returns the seconds from the run's first request for records to its kill or its last download."""
    command = [sys.executable, "-m", "snakemake", "corpus", "--cores", "2", "--nolock", "--rerun-incomplete"]
    command += ["--snakefile", str(ROOT / "Snakefile"), "--quiet", "all"]
    environment = {name: value for name, value in os.environ.items() if name != "NCBI_API_KEY"}
    before = len(server.calls("efetch"))
    with subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True) as process:
        while process.poll() is None and len(server.delivered) < kill_at:
            time.sleep(0.05)
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            end = time.time()
        elif process.returncode:
            sys.exit("The workflow failed")
        else:
            end = max(index.stat().st_mtime for index in folder.glob("downloads/*/*/records/*.json"))
    return end - (time.time() - time.monotonic()) - server.calls("efetch")[before].time


def main() -> None:
    papers = shared_papers()
    chance, faults = random.Random(0), cycle(FAULTS)
    server = EutilsServer(
        papers,
        lambda request: next(faults) if chance.random() < FAILING_SHARE else None,
        retry_after=RETRY_AFTER,
    )
    for query in QUERIES:
        server.index.search(query)
    with server, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pubmed = {"email": "me@example.org", "base_url": server.url, "queries": QUERIES, "timeout": TIMEOUT}
        (folder / "config.yaml").write_text(json.dumps({"sources": {"pubmed": pubmed}}))
        start = time.monotonic()
        fetching = sum(run_workflow(server, folder, share * len(papers)) for share in (*KILL_AFTER, 2))
        total = time.monotonic() - start
        corpus = pd.read_parquet(folder / "results/corpus/abstracts.parquet", columns=["pmid"])
        indexes = folder.glob("downloads/*/*/records/[0-9]*.json")
        stored = [pmid for index in indexes for pmid in json.loads(index.read_bytes())]

    is_complete = sorted(stored) == corpus["pmid"].tolist() == sorted(papers["pmid"])
    over_limit = sum(request.over_limit for request in server.requests)
    injected = Counter(request.fault for request in server.requests if request.fault)
    fetches = server.calls("efetch")
    # Time-outs and the server's own work can overlap other requests, so they are not counted as forced.
    forced = len(fetches) / RATE + (RETRY_AFTER - 1 / RATE) * sum(request.fault == "429" for request in fetches)
    print(f"{len(papers):,} papers; each stored once and in the corpus once: {is_complete}")
    print(f"Sent again because of the kills: {server.delivered.total() - len(server.delivered):,} records")
    print(f"{len(server.requests)} requests, {injected.total()} failed in {len(injected)} of {len(FAULTS)} ways")
    print(f"Requests over the rate limit: {over_limit}")
    print(f"Fetching: {fetching:.1f} s, forced {forced:.1f} s, ratio {fetching / forced:.2f}")
    print(f"All three runs, with start-up, searches, parsing and merging: {total:.0f} s")
    sys.exit(not is_complete or over_limit > 0)


if __name__ == "__main__":
    main()
