"""Invented PubMed XML."""

from xml.sax.saxutils import escape

DOCTYPE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE PubmedArticleSet PUBLIC '
    '"-//NLM//DTD PubMedArticle, 1st January 2025//EN" '
    '"https://dtd.nlm.nih.gov/ncbi/pubmed/out/pubmed_250101.dtd">\n'
)


def article(pmid, title="A title.", abstract="An abstract.", *, version=1, date="<Year>2020</Year>", **extra):
    """`title` and `abstract` are XML. `extra` may add XML to the `article`, the `citation` and the `data`."""
    if abstract and not abstract.startswith("<AbstractText"):
        abstract = f"<AbstractText>{abstract}</AbstractText>"
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        f"<Journal><JournalIssue><PubDate>{date}</PubDate></JournalIssue><Title>Food Notes</Title></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle>{f'<Abstract>{abstract}</Abstract>' if abstract else ''}"
        '<AuthorList CompleteYN="Y"><Author><CollectiveName>A group</CollectiveName></Author></AuthorList>'
        f"{extra.get('article', '')}</Article>{extra.get('citation', '')}</MedlineCitation>"
        f"<PubmedData>{extra.get('data', '')}</PubmedData></PubmedArticle>\n"
    )


def plain_article(pmid, title, abstract, year, retracted=False):
    kind = "Retracted Publication" if retracted else "Journal Article"
    types = f"<PublicationTypeList><PublicationType>{kind}</PublicationType></PublicationTypeList>"
    return article(pmid, escape(title), escape(abstract), date=f"<Year>{year}</Year>", article=types)


def deletion(pmid, version=1):
    return f'<DeleteCitation><PMID Version="{version}">{pmid}</PMID></DeleteCitation>'


def article_set(*records):
    return f"{DOCTYPE}<PubmedArticleSet>\n{''.join(records)}</PubmedArticleSet>\n"
