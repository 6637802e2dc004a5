"""Turns the lexicon's entries into PubMed queries."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from veg2vec.lexicon.model import Lexicon

_FOOD_CONTEXT = ("fruit", "vegetable", "food", "diet", "dietary", "extract", "plant")


def concept_queries(lexicon: Lexicon) -> dict[str, str]:
    """Each concept's names, joined by OR and searched for in titles and abstracts."""
    plain: dict[str, list[str]] = defaultdict(list)
    ambiguous: dict[str, list[str]] = defaultdict(list)
    names = lexicon.names[lexicon.names["role"] != "exception"]
    for name, concept, is_ambiguous, spellings in names[["name", "concept", "ambiguous", "spellings"]].to_numpy():
        is_food = lexicon.kinds[concept] == "food"
        (ambiguous if is_ambiguous and is_food else plain)[concept] += _phrases(name, spellings)
    queries = {}
    for concept in lexicon.kinds:
        clauses = _tagged(plain[concept], "tiab")
        if ambiguous[concept]:
            # "date" and "marrow" are in hundreds of thousands of abstracts that have nothing to do with food.
            titles, context = _tagged(ambiguous[concept], "ti"), _tagged(_FOOD_CONTEXT, "tiab")
            clauses.append(f"({_any_of(titles)} AND {_any_of(context)})")
        if clauses:
            queries[concept] = _any_of(clauses)
    return queries


def search_queries(lexicon: Lexicon, kinds: Sequence[str]) -> dict[str, str]:
    """The queries that gather a corpus. Calcium or iron is of interest only where food comes up too."""
    compounds = lexicon.of_kind("compound")
    common = set(compounds["concept"][~compounds["plant_derived"].astype(bool)])
    return {
        concept: f"{query} AND {_any_of(_tagged(_FOOD_CONTEXT, 'tiab'))}" if concept in common else query
        for concept, query in concept_queries(lexicon).items()
        if lexicon.kinds[concept] in kinds
    }


def is_unused_plural(warning: str, query: str) -> bool:
    """Whether PubMed says only that it lacks the plural of a name that the query also has in the singular."""
    found = re.fullmatch(r'\w*PhraseNotFound: "?([^"[]+s)"?(?:\[.*)?', warning)
    if not found or f' OR "{(plural := found[1])}"' not in query:
        return False
    return any(f'"{singular}"' in query for singular in (plural[:-1], plural[:-2], f"{plural[:-3]}y"))


def _phrases(name: str, spellings: Sequence[str]) -> list[str]:
    """The name and its plural, since PubMed matches a quoted phrase exactly."""
    phrase = " ".join(re.sub(r'\([+±−-]\)-|["\[\]()*×]', " ", name.lower()).split())
    plurals = (spelling for spelling in spellings if spelling.startswith(phrase[:-1]) and spelling.endswith("s"))
    return [phrase, *plurals] if phrase else []


def _tagged(phrases: Iterable[str], field: str) -> list[str]:
    return [f'"{phrase}"[{field}]' for phrase in dict.fromkeys(phrases)]


def _any_of(clauses: Sequence[str]) -> str:
    return f"({' OR '.join(clauses)})"
