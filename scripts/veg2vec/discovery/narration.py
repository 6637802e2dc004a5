"""An explanation as text for the terminal."""

import textwrap
from collections.abc import Iterator

import pandas as pd

from veg2vec.discovery.explanation import Explanation
from veg2vec.discovery.links import MEANING

WIDTH = 100


def narrate(explanation: Explanation) -> str:
    parts = {
        "Evidence": _quotes(explanation.evidence),
        "In abstracts that the relevance filter dropped": _quotes(explanation.dropped_evidence),
        "Bridges": _bridges(explanation),
        "Rank at each cutoff": _ranks(explanation.ranks),
    }
    sections = [f"{title}\n{body}" for title, lines in parts.items() if (body := "\n".join(lines))]
    has_probability = explanation.ranks["probability"].notna().any()
    caveat = MEANING if has_probability else "A co-mention is no evidence of a health benefit."
    return "\n\n".join([textwrap.fill(_verdict(explanation), WIDTH), *sections, textwrap.fill(caveat, WIDTH)])


def _verdict(explanation: Explanation) -> str:
    verdict = f"{explanation.subject} and {explanation.target}: "
    if explanation.abstracts:
        since = f", first in {explanation.first_year}" if explanation.first_year else ""
        verdict += f"known. They share {_count(explanation.abstracts, 'kept abstract')}{since}."
    else:
        verdict += "not known. They share no kept abstract."
    if explanation.unmentioned:
        verdict += f" No kept abstract names {' or '.join(explanation.unmentioned)}."
    if explanation.dropped_abstracts:
        verdict += f" They share {_count(explanation.dropped_abstracts, 'dropped abstract')}."
    if explanation.pubmed_hits is not None:
        verdict += f" All of PubMed has {_count(explanation.pubmed_hits, 'paper')} with both."
    return verdict


def _quotes(quotes: pd.DataFrame) -> Iterator[str]:
    for citation, sentence in zip(_citations(quotes), quotes["sentence"], strict=True):
        yield f"  {citation}"
        yield textwrap.indent(textwrap.fill(sentence, WIDTH - 4), "    ")


def _citations(quotes: pd.DataFrame) -> Iterator[str]:
    for quote in quotes.to_dict("records"):
        tags = [
            quote["id"] if quote["pmid"] is None else f"PMID {quote['pmid']}",
            quote["year"],
            "design unknown" if quote["design"] == "unknown" else quote["design"],
            quote["negated"] and "NEGATED OR HARMFUL WORDING",
            quote["retracted"] and "RETRACTED",
        ]
        yield ", ".join(str(tag) for tag in tags if tag)


def _bridges(explanation: Explanation) -> Iterator[str]:
    halves = explanation.bridge_evidence.groupby(["concept", "bridge"])
    for bridge in explanation.bridges.to_dict("records"):
        yield f"  {bridge['bridge']}"
        for end, concept in (("subject", explanation.subject), ("target", explanation.target)):
            citations = "; ".join(_citations(halves.get_group((concept, bridge["bridge"]))))
            yield f"    with {concept} in {_count(bridge[f'{end}_abstracts'], 'abstract')}: {citations}"


def _ranks(ranks: pd.DataFrame) -> Iterator[str]:
    for row in ranks.to_dict("records"):
        if row["rank"] is None:
            place = row["status"]
        elif pd.isna(row["probability"]):
            place = f"{row['rank']} of {row['candidates']} by number of bridges; too little history for a probability"
        else:
            place = f"{row['rank']} of {row['candidates']}, probability {row['probability']:.2f}"
        yield f"  {row['cutoff']:<6} {place}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
