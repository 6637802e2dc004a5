"""Lists every hit of a query, although PubMed gives at most 9,999 for one search."""

import logging
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from lxml import etree

from veg2vec.corpus.records import one_line, whole_number
from veg2vec.errors import InputError
from veg2vec.pubmed.client import Client, RefusalError, ServiceError, gist

CAP = 9_999
_LAST_PMID = 999_999_999
_FIRST_DAY, _LAST_DAY = date(1700, 1, 1), date(2999, 12, 31)

Days = tuple[date, date]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reply:
    count: int
    pmids: list[int]
    translation: str
    warnings: list[str]
    """What PubMed dropped from the query or could not find, as `PhraseNotFound: term`."""


class _SplitError(Exception):
    """A way of splitting a search did not give all its hits."""


def search(client: Client, term: str, limit: int = CAP, **dates: str) -> Reply:
    return client.request("esearch", partial(parse_reply, limit=limit), term=term, retmax=limit, **dates)


def parse_reply(reply: bytes, limit: int) -> Reply:
    # Biopython's parser would download any DTD that it does not ship, outside the rate budget.
    try:
        root = etree.fromstring(reply, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        raise ServiceError(f"the reply is cut off or is not XML: {gist(reply)[:100]}") from None
    if (error := root.findtext(".//ERROR")) is not None:
        raise RefusalError(one_line(error))
    if (count := whole_number(root.findtext("Count"))) is None:
        raise ServiceError(f"the reply has no count: {gist(reply)}")
    pmids = [pmid for item in root.iterfind("IdList/Id") if (pmid := whole_number(item.text))]
    if len(set(pmids)) < min(count, limit):
        raise ServiceError(f"the reply lists {len(set(pmids)):,} of {count:,} hits")
    notes = [*root.iterfind("ErrorList/*"), *root.iterfind("WarningList/*")]
    warnings = [f"{note.tag}: {note.text}" for note in notes if not _is_routine(note.text or "")]
    return Reply(count, pmids, root.findtext("QueryTranslation") or "", warnings)


def _is_routine(message: str) -> bool:
    return message.startswith(("No items found", "Restrictions achieved"))


def all_hits(client: Client, query: str) -> Reply:
    """The query's reply, within the configured publication dates, with as many PMIDs as its count."""
    config = client.config
    published = None
    if config.published_from or config.published_to:
        # PubMed ignores a range that has only one end.
        published = (config.published_from or _FIRST_DAY, config.published_to or _LAST_DAY)
    problems = {}
    # Each way starts from a new count, since PubMed may have been updated under the previous one.
    for split in (_by_pmid, _by_creation_date, _by_pmid):
        whole = search(client, query, CAP, **_range("pdat", published))
        if whole.count <= CAP:
            return whole
        try:
            pmids = split(client, query, published, whole)
            if len(pmids) != whole.count:
                raise _SplitError(f"the pieces add up to {len(pmids):,}")
            return replace(whole, pmids=sorted(pmids))
        except (_SplitError, RefusalError) as error:
            problems[split] = str(error).partition(". ")[0]
            logger.info("Splitting the search for %s another way: %s", query[:60], problems[split])
    raise InputError(
        f"PubMed counts {whole.count:,} hits for {query[:100]} but will not list them all. "
        f"By PMID range, {problems[_by_pmid]}; by creation date, {problems[_by_creation_date]}"
    )


def _by_pmid(client: Client, query: str, published: Days | None, whole: Reply) -> set[int]:
    def piece(low: int, high: int) -> Reply:
        reply = search(client, f"({query}) AND {low}:{high}[UID]", CAP, **_range("pdat", published))
        if not all(low <= pmid <= high for pmid in reply.pmids):
            raise _SplitError("the range was ignored")
        return reply

    found: set[int] = set()
    pending = [(1, _LAST_PMID, whole)]
    while pending:
        low, high, reply = pending.pop()
        if reply.count <= CAP:
            found.update(reply.pmids)
            continue
        # Hits come newest first, so a cut near the reply's end leaves an upper piece that is already
        # listed. The counts prove that, and a search then costs about one request per 9,500 hits.
        listed = sorted(set(reply.pmids))
        is_newest_first = reply.pmids[0] > listed[len(listed) // 2] > reply.pmids[-1]
        cut = listed[max(1, len(listed) // (20 if is_newest_first else 2))]
        lower, above = piece(low, cut - 1), [pmid for pmid in listed if pmid >= cut]
        pending.append((low, cut - 1, lower))
        if lower.count + len(above) == reply.count:
            found.update(above)
        else:
            pending.append((cut, high, piece(cut, high)))
    return found


def _by_creation_date(client: Client, query: str, published: Days | None, whole: Reply) -> set[int]:
    """A record has one creation date, but two publication dates, so only the former divides the hits."""
    if published:
        query = f"({query}) AND {published[0]:%Y/%m/%d}:{published[1]:%Y/%m/%d}[dp]"
    found: set[int] = set()
    pending = [(_FIRST_DAY, date.today() + timedelta(days=2))]
    while pending:
        first, last = pending.pop()
        reply = search(client, query, CAP, **_range("crdt", (first, last)))
        if reply.count <= CAP:
            found.update(reply.pmids)
        elif first == last:
            raise _SplitError(f"{reply.count:,} records share the day {first}")
        else:
            middle = first + (last - first) // 2
            pending += [(first, middle), (middle + timedelta(days=1), last)]
    return found


def _range(field: str, days: Days | None) -> dict[str, str]:
    if days is None:
        return {}
    return {"datetype": field, "mindate": f"{days[0]:%Y/%m/%d}", "maxdate": f"{days[1]:%Y/%m/%d}"}
