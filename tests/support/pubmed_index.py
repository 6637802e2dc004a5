"""A small PubMed to search: quoted phrases, words, field tags, ranges, AND, OR and NOT."""

import re

import numpy as np
import pandas as pd

_TOKEN = re.compile(r'[()]|(?:"[^"]*"|[^\s()\[]+)(?:\[[^\]]*\])?')
_OPERATORS = {"AND": np.logical_and, "OR": np.logical_or, "NOT": lambda left, right: left & ~right}


def invented_papers(count, first_pmid=1000, **columns):
    """Papers on garlic (two in three) and on onion (one in two), created a day apart."""
    number = np.arange(count)
    garlic, onion = np.where(number % 3, "garlic", "rice"), np.where(number % 2, "onion", "bean")
    papers = {
        "pmid": first_pmid + 3 * number,
        "title": [f"Trial {n}." for n in number],
        "abstract": [f"Meals of {first} and {second}." for first, second in zip(garlic, onion, strict=True)],
        "year": 2000 + number % 20,
        "created": pd.Timestamp("1980-01-01") + pd.to_timedelta(number % 15_000, "D"),
        "retracted": False,
    }
    return pd.DataFrame(papers | columns)


class Index:
    def __init__(self, papers):
        self.papers = papers.sort_values("pmid", ascending=False, ignore_index=True)
        self._titles = self.papers["title"].str.lower()
        self._texts = self._titles + " " + self.papers["abstract"].str.lower()
        self._phrases = {}

    def search(self, query):
        """The mask of hits, and the terms that were dropped because no paper has them."""
        dropped = []
        return self._evaluate(iter(_TOKEN.findall(query)), dropped), dropped

    def between(self, field, first, last):
        if field == "crdt":
            return self.papers["created"].between(pd.Timestamp(first), pd.Timestamp(last)).to_numpy()
        column, width = ("pmid", None) if field == "uid" else ("year", 4)
        return self.papers[column].between(int(first[:width]), int(last[:width])).to_numpy()

    def _evaluate(self, tokens, dropped):
        """PubMed reads operators from left to right, and joins bare terms by AND."""
        hits, operator = None, "AND"
        for token in tokens:
            if token == ")":
                break
            if token in _OPERATORS:
                operator = token
                continue
            mask = self._evaluate(tokens, dropped) if token == "(" else self._term(token, dropped)
            if mask is not None:
                hits = mask if hits is None else _OPERATORS[operator](hits, mask)
            operator = "AND"
        return np.zeros(len(self.papers), bool) if hits is None else hits

    def _term(self, token, dropped):
        text, _, field = token.lower().removesuffix("]").partition("[")
        if field in ("uid", "dp"):
            return self.between(field, *text.split(":"))
        if field in ("sb", "pt"):
            return np.ones(len(self.papers), bool) if field == "sb" else self.papers["retracted"].to_numpy()
        if (text, field) not in self._phrases:
            texts = self._titles if field == "ti" else self._texts
            pattern = r"\b" + re.escape(text.strip('"')) + r"\b"
            self._phrases[text, field] = texts.str.contains(pattern).to_numpy()
        if self._phrases[text, field].any():
            return self._phrases[text, field]
        dropped.append(token)
        return np.zeros(len(self.papers), bool) if text.startswith('"') else None
