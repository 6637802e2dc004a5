"""Starts the workflow and sends SIGKILL while a job writes its outputs."""

import os
import signal
import subprocess
import time

import psutil

from study import launch_options

VICTIMS = ("everything", "the scheduler", "the job")


def kill_during_a_new_rule(folder, spared, victim, *arguments):
    """Returns the first rule to start that is not in `spared`, or None if the run finished without one."""
    options = launch_options(folder, "--cores", "1", *arguments)
    with (folder / "output.txt").open("w+") as output:
        run = subprocess.Popen(**options, stdout=output, stderr=output, start_new_session=True)
        while not (started := _started_rules(folder) - spared):
            if run.poll() is not None:
                output.seek(0)
                assert run.returncode == 0, output.read()
                return None
            time.sleep(0.03)
    _wait_for_writing(folder)
    if victim == "everything":
        os.killpg(run.pid, signal.SIGKILL)
    elif victim == "the scheduler":
        run.kill()
    else:
        for process in psutil.Process(run.pid).children(recursive=True):
            process.kill()
    run.wait()
    return min(started)


def _started_rules(folder):
    logs = folder / "results/logs"
    return {log.relative_to(logs).parts[0].removesuffix(".log") for log in logs.rglob("*.log")}


def _wait_for_writing(folder):
    """Until a first output appears in a job's hidden folders, or the job has moved them into place."""
    time.sleep(0.005)
    hidden = list((folder / "results").rglob(".partial-*"))
    while hidden and all(path.exists() and not any(path.glob("*")) for path in hidden):
        time.sleep(0.002)
