"""Submits jobs to PBS, SGE or LSF and follows them, for `profiles/generic`.

The three report a finished job in different ways, or not at all. So a job writes its own exit status
to shared storage, and the queue is asked only whether a job without one is still there.
"""

import math
import re
import shlex
import subprocess
import time
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import click

FOLDER = Path("results/logs/queue")
LATENCY_SECONDS = 60


class Queue(NamedTuple):
    submit: str
    listing: str


QUEUES = {
    "pbs": Queue("qsub -V -j oe -o {log} -l select=1:ncpus={threads}:mem={mb}mb -l walltime={time}:00", "qstat"),
    "sge": Queue(
        "qsub -V -S /bin/sh -j y -o {log} -pe smp {threads} -l mem_free={mb_each}M -l h_rt={time}:00", "qstat"
    ),
    "lsf": Queue("bsub -o {log} -n {threads} -R span[hosts=1] -R rusage[mem={mb}MB] -W {time}", "bjobs"),
}
_JOB_NUMBER = re.compile(r"^ *(?:Your job |Job <)?([0-9]+)", re.MULTILINE)


@click.group()
@click.option("--scheduler", type=click.Choice(QUEUES, case_sensitive=False), envvar="VEG2VEC_SCHEDULER", required=True)
@click.pass_context
def main(context: click.Context, scheduler: str) -> None:
    context.obj = QUEUES[scheduler]


@main.command()
@click.option("--options", envvar="VEG2VEC_SUBMIT_OPTIONS", default="")
@click.argument("threads", type=int)
@click.argument("mb", type=int)
@click.argument("minutes", type=int)
@click.argument("script")
@click.pass_obj
def submit(queue: Queue, options: str, threads: int, mb: int, minutes: int, script: str) -> None:
    """Print the new job's number."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    stem = FOLDER.resolve() / uuid4().hex
    duration = f"{minutes // 60:02}:{minutes % 60:02}"
    needs = {"threads": threads, "mb": mb, "mb_each": math.ceil(mb / threads), "time": duration}
    command = [word.format(log=f"{stem}.log", **needs) for word in queue.submit.split()] + shlex.split(options)
    job = f"#!/bin/sh\nsh {shlex.quote(script)}\necho $? > {shlex.quote(f'{stem}.exit')}\n"
    reply = subprocess.run(command, input=job, stdout=subprocess.PIPE, text=True)
    if reply.returncode or not (number := _JOB_NUMBER.search(reply.stdout)):
        raise click.ClickException(f"{command[0]} did not accept the job: {reply.stdout.strip()}")
    (FOLDER / f"{number[1]}.gone").unlink(missing_ok=True)
    for suffix in (".log", ".exit"):
        link = FOLDER / f"{number[1]}{suffix}"
        link.unlink(missing_ok=True)
        link.symlink_to(stem.name + suffix)
    click.echo(number[1])


@main.command()
@click.argument("number")
@click.pass_obj
def status(queue: Queue, number: str) -> None:
    """Print running, success or failed."""
    ending = FOLDER / f"{number}.exit"
    if ending.exists() and (code := ending.read_text().strip()):
        click.echo("success" if code == "0" else "failed")
    else:
        click.echo("failed" if _was_killed(queue, number) else "running")


def _was_killed(queue: Queue, number: str) -> bool:
    """A job that has just left the queue may have written a status that this host cannot see yet."""
    listing = subprocess.run(queue.listing, capture_output=True, text=True)
    if listing.returncode or number in _JOB_NUMBER.findall(listing.stdout):
        return False
    gone = FOLDER / f"{number}.gone"
    if not gone.exists():
        gone.touch()
    return time.time() - gone.stat().st_mtime > LATENCY_SECONDS


if __name__ == "__main__":
    main()
