"""Downloads a reference table and checks it against its checksum."""

import hashlib
import shutil
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from veg2vec.errors import InputError
from veg2vec.tables.files import replacing

# Outside the results, so that deleting those costs no second download.
STORE = Path("downloads/references")
MAX_BYTES = 8 * 2**30
_ATTEMPTS = 3
_TIMEOUT_SECONDS = 60
_BLOCK_BYTES = 2**20


def download(url: str, sha256: str, target: Path, store: Path = STORE, pause: float = 2) -> None:
    """Copy the file from `store`, fetching it first unless an intact one is there."""
    kept = store / sha256
    if not kept.is_file() or _checksum(kept) != sha256:
        with replacing(kept) as partial:
            _fetch_checked(url, sha256, partial, pause)
    shutil.copyfile(kept, target)


def _fetch_checked(url: str, sha256: str, target: Path, pause: float) -> None:
    # A query string may hold an access token, and messages end up in logs.
    parts = urlsplit(url)
    shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    retrying = Retrying(
        retry=retry_if_exception(_may_pass),
        stop=stop_after_attempt(_ATTEMPTS),
        wait=wait_exponential(pause),
        reraise=True,
    )
    try:
        retrying(_fetch, url, target)
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(f"cannot download {shown}: {getattr(error, 'reason', error)}") from None
    if (received := _checksum(target)) != sha256:
        raise InputError(f"{shown} has the SHA-256 checksum {received}, but the config expects {sha256}")


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, HTTPError):
        return error.code == 429 or error.code >= 500
    return isinstance(error, OSError | HTTPException)


def _fetch(url: str, target: Path) -> None:
    request = Request(url, headers={"User-Agent": "veg2vec"})
    with urlopen(request, timeout=_TIMEOUT_SECONDS) as reply, target.open("wb") as file:
        while block := reply.read(_BLOCK_BYTES):
            if file.tell() + (reply.length or 0) > MAX_BYTES:
                raise ValueError(f"it is past the limit of {MAX_BYTES >> 30} GB")
            file.write(block)
        if reply.length:
            raise ConnectionError("the server hung up before the end")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
