"""Reads PubMed's "Abstract (text)" format, whose paragraphs have no tags and are known by their order."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from veg2vec.corpus.records import Record, earliest_year, one_line, plain_doi
from veg2vec.errors import InputError
from veg2vec.tables.files import MAX_RECORD_BYTES, TOO_LARGE, read_lines

LAST_LINE = re.compile(r"^PMID: ([0-9]{1,9})\b *(?:\[.*)?$", re.MULTILINE)

_NOTE = re.compile(
    r"(?:Author information|Collaborators|Publisher|Conflict of interest statement|DOI|PMCID|PMID):"
    r"|(?:Comment|Erratum|Update|Retraction|Republished|Reprint|Expression of [Cc]oncern|Dataset|Summary"
    r"|Corrected and republished|Retracted and republished|Original report)"
    r"[\w ]{0,20} (?:in|on|of|for|from) *\n"
    r"|\[Article in |In: .*(?:editors?\.|\[Internet\])"
)
_COPYRIGHT = re.compile(
    r"©|\(c\)|(?:Crown )?Copyright|Published by|This article is protected|Thieme\b|.{0,200}©", re.IGNORECASE
)
_RETRACTED = re.compile(r"^(?:RETRACTED ARTICLE|Retraction in|Retracted and republished in) *$", re.MULTILINE)
_CITATION = re.compile(r"(.+?)\. ((?:1[6-9]|20)[0-9]{2})\b")
_NUMBER = re.compile(r"^[0-9]+[.:] ")
# A record that was exported alone has no number, and opens with its journal and date.
_OPENING = re.compile(rf"{_NUMBER.pattern}|[^.:]{{1,100}}\.\s(?:1[6-9]|20)[0-9]{{2}}(?:\s[A-Z][\w\s-]*)?[;:.]")


def read_abstract_text(path: Path) -> Iterator[Record]:
    lines: list[str] = []
    size = 0
    for line in read_lines(path):
        lines.append(line.rstrip())
        if (size := size + len(line)) > MAX_RECORD_BYTES:
            raise InputError(f"{path}: a record {TOO_LARGE}")
        if ending := LAST_LINE.match(lines[-1]):
            yield _record("\n".join(lines), int(ending[1]))
            lines, size = [], 0
    if any(_CITATION.match(paragraph) for paragraph in _paragraphs("\n".join(lines))):
        raise InputError(f"{path}: the last record has no 'PMID:' line; is the file cut off?")


def _paragraphs(text: str) -> list[str]:
    """A record's paragraphs, from its opening on: the previous record's statement of interests comes first."""
    paragraphs = [paragraph.strip() for paragraph in text.split("\n\n") if paragraph.strip()]
    before_book = takewhile(lambda paragraph: not paragraph.startswith("In: "), paragraphs)
    start = next((at for at, paragraph in enumerate(before_book) if _OPENING.match(paragraph)), 0)
    rest = (_NUMBER.sub("", paragraph) for paragraph in paragraphs[start : start + 1])
    return [p for p in (*rest, *paragraphs[start + 1 :]) if p != "RETRACTED ARTICLE" and not _NOTE.match(p)]


def _record(text: str, pmid: int) -> Record:
    paragraphs = [one_line(paragraph) for paragraph in _paragraphs(text)]
    # A book chapter starts with its title.
    citation = _CITATION.match(paragraphs[0]) if paragraphs else None
    title, *body = paragraphs[bool(citation) :] or [""]
    if body and _is_byline(body[0]):
        body = body[1:]
    online = re.search(r"Epub ([0-9]{4})", citation.string) if citation else None
    doi = re.search(r"^DOI: (\S+)", text, re.MULTILINE)
    return Record(
        pmid=pmid,
        doi=plain_doi(doi[1]) if doi else None,
        title=title,
        abstract=" ".join(part for part in body if len(part) > 600 or not _COPYRIGHT.match(part)),
        year=earliest_year(citation[2], online[1] if online else None) if citation else None,
        journal=citation[1] if citation else "",
        retracted=bool(_RETRACTED.search(text)),
    )


def _is_byline(paragraph: str) -> bool:
    """Names of people or of a group are mostly capitalised words, and prose is mostly not."""
    words = paragraph.split()
    return paragraph == "[No authors listed]" or 2 * sum(word[0].isupper() for word in words) > len(words)
