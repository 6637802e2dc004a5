"""Biopython's Entrez calls, with the time-outs, retries and shared rate limit that they lack."""

import html
import logging
import os
import re
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from pathlib import Path
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote_plus, urlsplit
from urllib.request import Request, urlopen

from Bio import Entrez
from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_exponential

from veg2vec.config.sources import PubmedConfig
from veg2vec.corpus.records import one_line
from veg2vec.errors import InputError
from veg2vec.progress import progress
from veg2vec.pubmed.rate import LONGEST_PAUSE, RateBudget

DOWNLOADS = Path("downloads")
FORMAT = "pubmed-v1"
"""Names the layout of the downloads, which outlive any change to the code."""

RATE, RATE_WITH_KEY = 3, 10
FIRST_WAIT, LONGEST_WAIT = 0.5, 60
MAX_REPLY_BYTES = 256 * 2**20
_WORKERS = 6
_REFUSED_ATTEMPTS = 4

Item = TypeVar("Item")
Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class ServiceError(InputError):
    """A request failed, and may succeed when it is sent again."""


class RefusalError(ServiceError):
    """The service answered that it will not do this, which is sometimes a passing fault too."""


class Client:
    def __init__(self, config: PubmedConfig, downloads: Path = DOWNLOADS) -> None:
        self.config = config
        # A folder per host keeps a test server's records out of a real study.
        self.folder = downloads / FORMAT / quote_plus(urlsplit(config.base_url).hostname or "")
        self._key = os.environ.get("NCBI_API_KEY", "").strip() or None
        self._budget = RateBudget(downloads, RATE_WITH_KEY if self._key else RATE)
        self._stop = threading.Event()

    def request(self, utility: str, parse: Callable[[bytes], Result], **parameters: Any) -> Result:
        """Call `esearch` or `efetch` until `parse` accepts the reply. It rejects one with `ServiceError`."""
        retrying = Retrying(
            retry=retry_if_exception_type(ServiceError),
            wait=wait_exponential(FIRST_WAIT, LONGEST_WAIT),
            stop=self._gives_up,
            sleep=self._sleep,
            before_sleep=self._log_retry,
            reraise=True,
        )
        try:
            return retrying(lambda: parse(self._send(utility, parameters)))
        except ServiceError as error:
            attempts = retrying.statistics["attempt_number"]
            raise type(error)(
                f"PubMed's {utility} failed {attempts} times: {error}. What has arrived is kept; run again to resume"
            ) from None

    def each(self, work: Callable[[Item], Result], items: Sequence[Item], description: str) -> list[Result]:
        """Work on several items at once, so that slow replies leave none of the budget unused."""
        self._stop.clear()
        with ThreadPoolExecutor(_WORKERS) as pool:
            futures = [pool.submit(work, item) for item in items]
            try:
                for future in progress(as_completed(futures), description, len(futures)):
                    future.result()
            except BaseException:
                self._stop.set()
                pool.shutdown(cancel_futures=True)
                raise
        return [future.result() for future in futures]

    def _send(self, utility: str, parameters: dict[str, Any]) -> bytes:
        vars(Entrez).update(urlopen=self._open, max_tries=1)
        identity = {"tool": "veg2vec", "email": self.config.email, "api_key": self._key}
        try:
            with getattr(Entrez, utility)(db="pubmed", **identity, **parameters) as handle:
                # Biopython wraps a plain-text reply for decoding.
                reply: bytes = getattr(handle, "buffer", handle).read(MAX_REPLY_BYTES)
        except HTTPError as error:
            raise self._http_failure(error) from None
        except (OSError, HTTPException) as error:
            cause = self._redacted(str(getattr(error, "reason", error)).encode()).decode()
            raise ServiceError(f"no complete reply from {self.config.base_url} ({one_line(cause)})") from None
        if len(reply) >= MAX_REPLY_BYTES:
            raise InputError(f"a reply from PubMed is past the limit of {MAX_REPLY_BYTES >> 20} MB")
        # Sound replies stay as they are, or a mistyped key such as "secret" would eat into abstracts.
        is_sound = re.search(rb"<PMID|<Count>", reply) and b"<ERROR>" not in reply
        return reply if is_sound else self._redacted(reply)

    def _open(self, request: Request) -> Any:
        """Stands in for the `urlopen` of Biopython, whose addresses are fixed and which never times out."""
        parts = urlsplit(request.full_url)
        # A POST keeps the key out of addresses, which proxies and servers log.
        post = Request(self.config.base_url + parts.path.rpartition("/")[2], request.data or parts.query.encode())
        self._budget.wait(self._stop)
        if self._stop.is_set():
            raise InputError("retrieval was stopped")
        return urlopen(post, timeout=self.config.timeout)

    def _http_failure(self, error: HTTPError) -> Exception:
        pause = _seconds(error.headers.get("Retry-After")) or (1 if error.code == 429 else 0)
        if pause > LONGEST_PAUSE:
            return InputError(f"PubMed asks for a pause of {pause / 60:.0f} minutes; run again after that")
        self._budget.pause(pause)
        body = b""
        with error, suppress(OSError, HTTPException):
            body = error.read(2**16)
        is_refusal = error.code < 500 and error.code not in (408, 429)
        return (RefusalError if is_refusal else ServiceError)(f"HTTP {error.code} {gist(self._redacted(body))}")

    def _redacted(self, reply: bytes) -> bytes:
        """NCBI's errors repeat the key."""
        for form in {self._key, quote_plus(self._key)} if self._key else ():
            reply = reply.replace(form.encode(), b"[key]")
        return reply

    def _gives_up(self, state: RetryCallState) -> bool:
        is_refusal = state.outcome is not None and isinstance(state.outcome.exception(), RefusalError)
        return state.attempt_number >= min(self.config.attempts, _REFUSED_ATTEMPTS if is_refusal else 10**6)

    def _sleep(self, seconds: float) -> None:
        self._stop.wait(seconds)

    def _log_retry(self, state: RetryCallState) -> None:
        error = state.outcome.exception() if state.outcome else None
        logger.info("Trying again in %.1f s: %s", state.upcoming_sleep, error)


def gist(reply: bytes) -> str:
    """The start of a reply's text, without markup."""
    text = re.sub(r"<[^<>]*>", " ", reply[: 2**16].decode(errors="replace"))
    return one_line(html.unescape(text))[:300] or "(an empty reply)"


def _seconds(retry_after: str | None) -> float:
    """The header holds either seconds or a date."""
    with suppress(ValueError):
        return max(0, float(retry_after or 0))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after or "").timestamp() - time.time())
    return 0
