"""Settings of the sources stage."""

import calendar
import re
from datetime import date
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from veg2vec.config.base import OneOrMany, Section, UserPath

NCBI_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")

_AnyText = BeforeValidator(lambda value: str(value) if isinstance(value, int | date) else value)


class PubmedConfig(Section):
    """Retrieval from PubMed. An API key is read from the environment variable NCBI_API_KEY."""

    email: str | None = None
    """Your address, which NCBI asks for. Setting it turns retrieval on."""
    queries: Annotated[list[Annotated[str, Field(pattern=r"\S")]], OneOrMany] = Field(default=[])
    """Your own PubMed queries. With neither queries nor pmids, each lexicon entry gets a search."""
    pmids: Annotated[list[Annotated[int, Field(gt=0, lt=10**9)] | UserPath], OneOrMany] = Field(default=[])
    """PMIDs to download, or files that list them, such as PubMed's CSV."""
    kinds: Annotated[list[Literal["food", "compound", "effect"]], OneOrMany] = Field(
        default=["food", "compound"], min_length=1
    )
    """The kinds of lexicon entry that get a search."""
    max_per_query: int | None = Field(default=None, ge=1)
    """Take at most this many papers from each search, sampled evenly from all its hits; null takes all."""
    published_from: date | None = None
    """The first publication year or day to search, such as 2000 or 2000-06-30."""
    published_to: date | None = None
    """The last publication year or day to search."""
    refresh: Annotated[str | None, _AnyText] = None
    """Change this, to today's date for example, to search again and download only what is new."""
    timeout: float = Field(default=60, gt=0)
    """Seconds of silence after which a request counts as failed."""
    attempts: int = Field(default=8, ge=1)
    """Tries for each request, with waits that double from half a second."""
    base_url: str = NCBI_URL
    """The address of the E-utilities, or of a test server."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_a_key(cls, values: object) -> object:
        if isinstance(values, dict) and any("key" in str(name).lower() for name in values):
            raise ValueError("an API key is no setting; remove it, and set the environment variable NCBI_API_KEY")
        return values

    @field_validator("pmids", mode="before")
    @classmethod
    def _split_pmids(cls, value: object) -> object:
        """YAML reads `pmids: 31452104, 17256959` as one text."""
        is_list = isinstance(value, str) and re.fullmatch(r"[0-9]{4,}(?:[\s,;]+[0-9]{4,})+\s*", value)
        return re.findall("[0-9]+", str(value)) if is_list else value

    @field_validator("email")
    @classmethod
    def _check_email(cls, email: str | None) -> str | None:
        if email is not None and not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email):
            raise ValueError("must be an email address")
        return email

    @field_validator("published_from", "published_to", mode="before")
    @classmethod
    def _complete_date(cls, value: object, info: ValidationInfo) -> object:
        """A year or a month stands for its first day at the start of the range, and its last at the end."""
        if value is None:
            return None
        parts = re.fullmatch(r"([12][0-9]{3})(?:[-/]([0-9]{1,2})(?:[-/]([0-9]{1,2}))?)?", str(value))
        if not parts:
            raise ValueError("must be a year or a date such as 2000-06-30")
        is_end = info.field_name == "published_to"
        year, month = int(parts[1]), int(parts[2] or (12 if is_end else 1))
        return date(year, month, int(parts[3] or (calendar.monthrange(year, month)[1] if is_end else 1)))

    @field_validator("base_url")
    @classmethod
    def _check_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if not parts.hostname or parts.scheme not in (
            "https",
            "http" if parts.hostname in _LOOPBACK else "https",
        ):
            raise ValueError("must start with https://, or with http:// for a server on this machine")
        return url.rstrip("/") + "/"

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if (self.queries or self.pmids) and not self.email:
            raise ValueError("queries and pmids need email, which NCBI asks for")
        if self.published_from and self.published_to and self.published_from > self.published_to:
            raise ValueError("published_from is after published_to")
        return self

    @property
    def pmid_files(self) -> list[str]:
        return [entry for entry in self.pmids if isinstance(entry, str) and not entry.isdecimal()]


class SourcesConfig(Section):
    """Where abstracts come from. With neither files nor an email, the starter sample is used."""

    files: Annotated[list[UserPath], OneOrMany] = Field(default=[])
    """Paths, folders or globs: PubMed XML, MEDLINE, Abstract (text), RIS, CSV, xlsx, Parquet, JSON Lines."""
    shards: int | None = Field(default=None, ge=1, le=10_000)
    """How many jobs share tokenising and other work on single abstracts. Left empty, it follows the files' size."""
    pubmed: PubmedConfig = PubmedConfig()
