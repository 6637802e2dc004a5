import gzip
import hashlib
import io
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pubmed_records import article, article_set
from veg2vec.corpus import pubmed_xml
from veg2vec.corpus.formats import read_source
from veg2vec.errors import InputError

REFERENCES = (
    "<ReferenceList><ReferenceList/><Reference><ArticleIdList><ArticleId IdType='pubmed'>999</ArticleId>"
    "<ArticleId IdType='doi'>10.1000/cited</ArticleId></ArticleIdList></Reference>"
    "<ReferenceList><Title>More</Title></ReferenceList></ReferenceList>"
)
SOUND = article_set(article(1), article(2)).encode()


def read(xml):
    return list(pubmed_xml.read_xml(io.BytesIO(xml.encode()), "test.xml"))


def only(*records):
    (record,) = read(article_set(*records))
    return record


def test_markup_keeps_all_prose():
    formula = """<mml:math xmlns:mml="http://www.w3.org/1998/Math/MathML"><mml:semantics>
        <mml:msub> <mml:mi>IC</mml:mi> <mml:mn>50</mml:mn> </mml:msub>
        <mml:annotation>IC_{50}</mml:annotation></mml:semantics></mml:math>"""
    abstract = f"Mouse (<i>Mus</i> <i>musculus</i>) cells, p&lt;0.05, {formula} at 10<sup>6</sup> Ca<sup>2+</sup>."
    record = only(article(1, "CO<sub>2</sub> reduction", abstract))
    assert record.title == "CO2 reduction"
    assert record.abstract == "Mouse (Mus musculus) cells, p<0.05, IC50 at 10^6 Ca2+."


def test_sections_are_joined_without_translations_or_copyright():
    abstract = (
        '<AbstractText Label="AIM">To test.</AbstractText><AbstractText Label="METHODS"/>'
        '<AbstractText Label="UNLABELLED">It worked.</AbstractText>'
        "<CopyrightInformation>©</CopyrightInformation>"
    )
    other = "<OtherAbstract><AbstractText>Es ging.</AbstractText></OtherAbstract>"
    assert only(article(1, abstract=abstract, citation=other)).abstract == "AIM: To test. It worked."


def test_a_book_has_its_own_identifiers():
    record = only(
        "<PubmedBookArticle><BookDocument><PMID>5</PMID><Book><BookTitle>Herbs</BookTitle>"
        "<PubDate><Year>1993</Year></PubDate></Book><ArticleTitle>Sage</ArticleTitle>"
        "<PublicationType>Review</PublicationType><Abstract><AbstractText>On sage.</AbstractText></Abstract>"
        f"<ContributionDate><Year>2006</Year></ContributionDate>{REFERENCES}</BookDocument></PubmedBookArticle>"
    )
    assert (record.pmid, record.doi, record.year) == (5, None, 2006)
    assert (record.title, record.journal, record.publication_types) == ("Sage", "Herbs", ["Review"])


@pytest.mark.parametrize(
    ("date", "online", "year"),
    [
        ("<MedlineDate>Winter 2016</MedlineDate>", "", 2016),
        ("<MedlineDate>1998 Dec-1999 Jan</MedlineDate>", "", 1998),
        ("<MedlineDate>Spring</MedlineDate>", "", None),
        ("<Year>2021</Year>", "<ArticleDate><Year>2019</Year></ArticleDate>", 2019),
        ("<Year>2018</Year>", "<ArticleDate><Year>2019</Year></ArticleDate>", 2018),
    ],
)
def test_the_year_is_the_earliest_of_publication(date, online, year):
    received = "<History><PubMedPubDate PubStatus='received'><Year>1990</Year></PubMedPubDate></History>"
    assert only(article(1, date=date, article=online, data=received)).year == year


def test_a_byte_order_mark_or_a_declared_encoding(merged):
    xml = article_set(article(1, abstract="Café."))
    for content in ("\ufeff" + xml, xml.replace("UTF-8", "ISO-8859-1").encode("latin-1")):
        assert merged(content).abstracts["abstract"].tolist() == ["Café."]


def test_the_layout_before_2017():
    citation = article(7).removeprefix("<PubmedArticle>").partition("<PubmedData>")[0]
    (record,) = read(f"<MedlineCitationSet>{citation}</MedlineCitationSet>")
    assert (record.pmid, record.abstract) == (7, "An abstract.")


@given(st.lists(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])), max_size=5), st.integers(300, 900))
def test_any_text_survives_any_block_size(texts, block_bytes):
    ids = "<ArticleIdList><ArticleId IdType='doi'>10.1000/OWN</ArticleId></ArticleIdList>"
    records = [article(at + 1, abstract=escape(text), data=ids + REFERENCES) for at, text in enumerate(texts)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pubmed_xml, "_BLOCK_BYTES", block_bytes)
        found = [(record.pmid, record.doi, record.abstract) for record in read(article_set(*records))]
    assert found == [(at + 1, "10.1000/own", " ".join(text.split())) for at, text in enumerate(texts)]


@given(st.integers(0, len(SOUND) - 2))
def test_a_file_cut_anywhere_is_refused(length):
    with pytest.raises(InputError):
        read(SOUND[:length].decode())


def with_entities(declarations):
    return f"<!DOCTYPE a [{declarations}]><PubmedArticleSet>{article(1, abstract='&e9;')}</PubmedArticleSet>"


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BAD_FILES = {
    "cut-off or damaged gzip": lambda: gzip.compress(SOUND)[:-30],
    "cut off or is not valid XML after PMID 1": lambda: SOUND[:-100],
    "is a web page": lambda: b"<!DOCTYPE html>\n<html><body>502 Bad Gateway</body></html>",
    "error from NCBI: No such id": lambda: b"<eFetchResult><ERROR>No such id</ERROR></eFetchResult>",
    "not PubMed XML: it starts with <article>": lambda: b"<article><front/></article>",
    "declares XML entities": lambda: with_entities(LAUGHS).encode(),
    "which PubMed never does": lambda: with_entities('<!ENTITY e9 SYSTEM "private.txt">').encode(),
    "past the limit of 16 MB": lambda: article_set(article(1, abstract="<i>a</i>".ljust(2**20) * 18)).encode(),
    "is empty": lambda: b"",
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_bad_files_are_refused_by_name(merged, message):
    with pytest.raises(InputError, match=f"file0.*{message}"):
        merged(BAD_FILES[message]())


def test_an_entity_declared_late_is_not_loaded(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    padding = f"<!--{' ' * pubmed_xml._BLOCK_BYTES}-->"
    with pytest.raises(InputError):
        read(with_entities(f'{padding}<!ENTITY e9 SYSTEM "{tmp_path / "private.txt"}">'))


def test_a_file_must_match_its_md5(tmp_path):
    path, checksum = tmp_path / "a.xml", tmp_path / "a.xml.md5"
    path.write_bytes(SOUND)
    checksum.write_text(f"MD5(a.xml)= {hashlib.md5(SOUND).hexdigest()}\n")
    read_source(path, [checksum], tmp_path / "part")
    path.write_text(article_set(article(1)))
    with pytest.raises(InputError, match=r"does not match the MD5 sum in a\.xml\.md5"):
        read_source(path, [checksum], tmp_path / "part")
