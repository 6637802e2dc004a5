"""Streams PubMed XML of every vintage: articles, books and deletions."""

import re
from collections.abc import Iterator
from typing import IO, cast

from lxml import etree
from lxml.etree import _Element as Element

from veg2vec.corpus.records import Kind, Record, earliest_year, one_line, plain_doi, whole_number
from veg2vec.errors import InputError
from veg2vec.tables.files import MAX_RECORD_BYTES, TOO_LARGE

_BLOCK_BYTES = 2**18
_ROOT = re.compile(rb"<([A-Za-z][\w.:-]*)")
_SETS = ("PubmedArticleSet", "PubmedBookArticleSet", "BookDocumentSet", "MedlineCitationSet")
_RECORDS = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "BookDocument")
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_UNUSED = (b"AuthorList", b"ReferenceList", b"History", b"GrantList", b"ChemicalList")
_RETRACTED = ("RetractionIn", "RetractedandRepublishedIn")


def read_xml(file: IO[bytes], name: str) -> Iterator[Record]:
    """`name` is what errors call the file."""
    last = ""
    try:
        for element in _elements(file, name):
            if element.tag in _DELETIONS:
                for pmid in element.iterchildren("PMID"):
                    yield Record(Kind.DELETION, pmid=whole_number(pmid.text), version=_version(pmid))
            else:
                record, *notices = _records(element)
                last = f" after PMID {record.pmid}"
                yield from (record, *notices)
    except etree.XMLSyntaxError as error:
        # The parser's line numbers are dropped because they leave out the lists that were skipped.
        problem = re.sub(r",? line \d+(, column \d+)?", "", one_line(error.msg))
        raise InputError(f"{name} is cut off or is not valid XML{last}: {problem}") from None


def _elements(file: IO[bytes], name: str) -> Iterator[Element]:
    block = file.read(_BLOCK_BYTES).lstrip()
    _check_start(block, name)
    parser = etree.XMLPullParser(
        tag=_RECORDS + _DELETIONS, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    pending = 0
    while block:
        parser.feed(_without_unused_lists(block))
        pending += len(block)
        for _, element in cast(Iterator[tuple[str, Element]], parser.read_events()):
            parent = element.getparent()
            if parent is None or parent.tag not in _RECORDS:
                pending = 0
                yield element
                element.clear()
                while parent is not None and element.getprevious() is not None:
                    del parent[0]
        if pending > MAX_RECORD_BYTES:
            raise InputError(f"{name}: a record {TOO_LARGE}")
        block = file.read(_BLOCK_BYTES)
    parser.close()


def _check_start(block: bytes, name: str) -> None:
    if b"<!ENTITY" in block:
        raise InputError(f"{name} declares XML entities, which PubMed never does; it was not read")
    found = _ROOT.search(re.sub(rb"(?s)<!--.*?(?:-->|\Z)", b"", block))
    root = found[1].decode() if found else ""
    if root.lower() in ("html", "head", "body") or block[:14].lower() == b"<!doctype html":
        raise InputError(f"{name} is a web page, perhaps an error page, not PubMed XML")
    if error := re.search(rb"<ERROR>([^<]*)", block):
        raise InputError(f"{name} holds an error from NCBI: {one_line(error[1].decode(errors='replace'))}")
    if root not in _SETS + _RECORDS:
        raise InputError(f"{name} is not PubMed XML: it starts with <{root}>, not <PubmedArticleSet>")


def _without_unused_lists(block: bytes) -> bytes:
    """Authors and references are most of a file, and cutting them out costs far less than parsing them."""
    for tag in _UNUSED:
        opening, closing = b"<" + tag, b"</" + tag + b">"
        first, *pieces = block.split(opening)
        kept = [first]
        for piece in pieces:
            end = piece.find(closing)
            is_whole = end > 0 and piece.startswith((b">", b" ")) and piece[piece.find(b">") - 1] != ord("/")
            kept.append(piece[end + len(closing) :] if is_whole else opening + piece)
        block = b"".join(kept)
    return block


def _records(element: Element) -> list[Record]:
    """The paper, and then a record for each paper that it retracts."""
    outer = _children(element)
    citation = outer.get("MedlineCitation", outer.get("BookDocument", element))
    fields = _children(citation)
    article = fields.get("Article", citation)
    fields |= _children(article) if article is not citation else {}
    venue = _children(fields.get("Journal", fields.get("Book")))
    pmid = fields.get("PMID")
    record = Record(
        Kind.MEDLINE,
        pmid=None if pmid is None else whole_number(pmid.text),
        version=1 if pmid is None else _version(pmid),
        revised=_day(fields.get("DateRevised")),
        doi=_doi(article, _children(outer.get("PubmedData", outer.get("PubmedBookData"))), fields),
        title=_text(fields.get("ArticleTitle", venue.get("BookTitle"))) or _text(fields.get("VernacularTitle")),
        abstract=_abstract(fields.get("Abstract")),
        year=_year(fields, venue),
        journal=_text(venue.get("Title", venue.get("BookTitle"))),
        mesh=_texts(fields.get("MeshHeadingList"), "DescriptorName"),
        publication_types=_texts(fields.get("PublicationTypeList", article), "PublicationType"),
    )
    notices = []
    for link in fields.get("CommentsCorrectionsList", fields.get("CommentsCorrections", ())):
        relation = link.get("RefType", link.tag)  # Before 2009 the relation was the element's name.
        if relation in _RETRACTED:
            record.retracted = True
        elif relation == "RetractionOf":
            notices.append(Record(Kind.RETRACTION, pmid=whole_number(link.findtext("PMID"))))
    return [record, *notices]


def _children(element: Element | None) -> dict[str, Element]:
    return {} if element is None else {child.tag: child for child in element}


def _texts(element: Element | None, tag: str) -> list[str]:
    return [] if element is None else [text for child in element.iter(tag) if (text := child.text)]


def _version(pmid: Element) -> int:
    return whole_number(pmid.get("Version")) or 1


def _day(date: Element | None) -> int:
    parts = () if date is None else date.iterchildren("Year", "Month", "Day")
    return whole_number("".join([(part.text or "").zfill(2) for part in parts])) or 0


def _doi(article: Element, data: dict[str, Element], fields: dict[str, Element]) -> str | None:
    for ids in (data.get("ArticleIdList", ()), fields.get("ArticleIdList", ())):
        for identifier in ids:
            if identifier.get("IdType") == "doi" and (doi := plain_doi(identifier.text)):
                return doi
    for location in article.iterchildren("ELocationID"):
        if location.get("EIdType") == "doi" and location.get("ValidYN") != "N":
            return plain_doi(location.text)
    return None


def _year(fields: dict[str, Element], venue: dict[str, Element]) -> int | None:
    # A chapter can be decades younger than the online book that holds it.
    printed = fields.get("ContributionDate", venue.get("JournalIssue", venue.get("PubDate")))
    dates = (date for date in (printed, fields.get("ArticleDate")) if date is not None)
    return earliest_year(*[part.text for date in dates for part in date.iter("Year", "MedlineDate")])


def _abstract(abstract: Element | None) -> str:
    sections = []
    for section in () if abstract is None else abstract.iterchildren("AbstractText"):
        if text := _text(section):
            label = section.get("Label")
            sections.append(f"{label}: {text}" if label and label != "UNLABELLED" else text)
    return " ".join(sections)


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    return one_line(_flattened(element) if len(element) else element.text or "")


def _flattened(element: Element) -> str:
    text = element.text or ""
    for child in element:
        if str(child.tag).endswith("math"):
            symbols = child.iter("{*}mi", "{*}mn", "{*}mo", "{*}ms", "{*}mtext")
            inner = "".join(symbol.text or "" for symbol in symbols)
        else:
            inner = _flattened(child)
        if child.tag == "sup" and text[-1:].isdigit() and inner.lstrip("-−–")[:1].isdigit():
            text += "^"  # Otherwise ten to the sixth would read as 106.
        text += inner + (child.tail or "")
    return text
