"""Runs one job: logs it, publishes its outputs only when it succeeds, and reports bad input in one line."""

import errno
import hashlib
import logging
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from veg2vec.errors import InputError
from veg2vec.workflow.format import record_format
from veg2vec.workflow.locks import alone

ERROR_PREFIX = "veg2vec: error: "

logger = logging.getLogger("veg2vec")


@dataclass(frozen=True)
class Job:
    """`input` and `output` hold a `Path`, or a list of them, under each of the rule's names."""

    input: SimpleNamespace
    output: SimpleNamespace
    settings: dict[str, Any]
    wildcards: SimpleNamespace
    threads: int


@contextmanager
def running(rule: Any) -> Iterator[Job]:
    """Unpack the object that a rule's script receives.

    The job writes to hidden folders beside its outputs, under the outputs' own names, and they move into
    place once it has succeeded. A killed job therefore leaves nothing that looks finished.
    """
    log = Path(rule.log[0])
    _log_to(log)
    try:
        # A job outlives a scheduler that is killed, and the next run may start the same job again.
        with alone(log.with_name(f".{log.stem}.lock")), _staged(rule.output, log) as staged:
            record_format(next(folder.parent for folder in log.parents if folder.name == "logs"))
            yield Job(
                input=_paths(rule.input, Path),
                output=_paths(rule.output, staged.__getitem__),
                settings=rule.params.get("settings", {}),
                wildcards=SimpleNamespace(**dict(rule.wildcards.items())),
                threads=rule.threads,
            )
    except (InputError, OSError) as error:
        logger.error("%s%s", ERROR_PREFIX, error)
        sys.exit(1)
    except Exception:
        logger.exception("The job failed")
        sys.exit(1)


def errors_since(logs: Path, start: float) -> list[str]:
    """The one-line errors that jobs have logged since `start`."""
    recent = (log for log in sorted(logs.rglob("*.log")) if log.stat().st_mtime >= start)
    lines = (line for log in recent for line in log.read_text("utf-8", "replace").splitlines())
    return list(dict.fromkeys(line for line in lines if line.startswith(ERROR_PREFIX)))


@contextmanager
def _staged(outputs: Iterable[str], log: Path) -> Iterator[dict[str, Path]]:
    hidden = f".partial-{hashlib.sha256(bytes(log)).hexdigest()[:8]}"
    staged = {path: Path(path).parent / hidden / Path(path).name for path in outputs}
    folders = {path.parent for path in staged.values()}
    try:
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
        yield staged
        for final, path in staged.items():
            if path.is_dir():
                shutil.rmtree(final, ignore_errors=True)
            path.replace(final)
    except Exception as error:
        # Not every library says that a write failed for want of space.
        if not shutil.disk_usage(log.parent).free:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(Path.cwd())) from error
        raise
    finally:
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)


def _log_to(log: Path) -> None:
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logging.raiseExceptions = False  # On a full disk, the log's own failure would bury the cause.
    logger.handlers = [logging.FileHandler(log, "w", "utf-8"), logging.StreamHandler()]


def _paths(files: Mapping[str, str | list[str]], locate: Callable[[str], Path]) -> SimpleNamespace:
    return SimpleNamespace(
        **{
            name: locate(value) if isinstance(value, str) else [locate(path) for path in value]
            for name, value in files.items()
        }
    )
