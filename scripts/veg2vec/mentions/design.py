"""An abstract's study design, from its publication types or else from cues in its text and MeSH terms."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from veg2vec.mentions.cues import has_cue
from veg2vec.shards import Shard

DESIGNS = ("human trial", "observational", "review", "animal", "in vitro", "unknown")

_COLUMNS = ("title", "abstract", "mesh", "publication_types")
_BATCH = 10_000
_INDEXED_AS = {
    "review": r"review | meta-analysis | guideline | consensus",
    "animal": r"veterinary",
    "human trial": r"(controlled|clinical|equivalence) trial",
    "observational": r"observational study | case reports | twin study",
}
_REVIEW = r"""
    (this|present|current|our|a|an|narrative|systematic|comprehensive|literature|scoping|mini)[ -](re|over)view
    | meta-?analys[ie]s | bibliometric | (we|paper|article|chapter|authors) (\w+ )?(review|summari[sz]e)s?
    | (is|are|be|been) (\w+ly )?(reviewed|summari[sz]ed) | review (aims|summari[sz]es|focuses|discusses|provides)
    | web of science | embase | pubmed | scopus | we (discuss|highlight) (the )?(recent|current)
    | databases were searched | searched (in )?(\w+ )?databases | literature search
"""
_TRIAL = r"""
    (double|single|triple)[ -]blind(ed)? | placebo | cross-?over (\w+ )?(trial|study|design) | open[ -]label
    | randomi[sz]ed,? (\w+,? )?(controlled|clinical|trial|study|parallel|to|into)
    | (participants|subjects|volunteers|patients|women|men|adults|children)
        (were )?(randomly (assigned|allocated|divided)|randomi[sz]ed|consumed|ingested|received|given|fed|supplemented)
    | healthy (\w+ )?volunteers | nct\d+ | washout | intervention (\w+ )?(study|trial)
"""
_OBSERVATIONAL = r"""
    cohorts? | case-control | cross-sectional | food[ -]frequency | nhanes | population-based | person-years
    | (hazard|odds) ratios? | retrospective(ly)? | prospective study | (quartile|quintile|tertile)s?
    | case (report|series) | a case of | year-old (\w+ )?(man|woman|male|female|boy|girl)
    | mendelian randomi[sz]ation | questionnaires? | logistic regression | matched controls
    | observational study
"""
_ANIMAL = r"""
    rats? | mice | (mouse|murine|rodent|animal) model | rabbits | hamsters | guinea[ -]pigs | pigs | piglets
    | broilers? | hens | dogs | cows | lambs | monkeys | zebrafish | elegans | drosophila | xenografts?
"""
_IN_VITRO = r"""
    in[ -]vitro | cell (lines?|viability|cultures?) | cultured | (cancer|carcinoma|treated) cells
    | hepg2 | caco-?2 | raw ?264 | hela | mcf-?7 | 3t3 | huvecs? | pc-?12 | sh-sy5y | microsomes
    | dpph | abts | frap | orac | mtt | [ie]c\(?50 | mics? | minim(um|al) inhibitory | dis[ck] diffusion
    | radical[ -]scavenging
"""
_PEOPLE = r"""
    participants | volunteers | subjects
    | (\d+|\w+ty|\w+teen|\w+ty-\w+) ([\w-]+ ){0,3}(patients|women|men|adults|children|individuals)
"""
# These three are too common to decide alone, and count only where nothing above does.
_TREATMENT = r"randomly | intervention | were (treated|given) | supplementation | received | consumed | ingest\w+"
_ASSOCIATION = r"associat\w+ | prevalence | survey | correlat\w+"
_LABORATORY = r"cells | cell-based | biofilms? | anti-?(bacterial|microbial|fungal|viral) (activit\w+|effects?)"


def write_designs(shard: Shard, path: Path) -> None:
    batches = shard.batches(_COLUMNS, _BATCH, "Reading study designs")
    designs = [design for batch in batches for design in study_designs(pa.table(batch))]
    pq.write_table(pa.table({"design": pa.array(designs, pa.string())}), path)


def read_designs(shards: Sequence[Path]) -> pa.ChunkedArray:
    return pa.concat_tables([pq.ParquetFile(path).read() for path in shards])["design"]


def study_designs(abstracts: pa.Table) -> list[str]:
    """One of `DESIGNS` for each row. Work in both animals and cells counts as animal."""
    types, headings = _joined(abstracts["publication_types"]), _joined(abstracts["mesh"])
    prose = pc.binary_join_element_wise(_plain(abstracts["title"]), _plain(abstracts["abstract"]), " . ")
    text = pc.binary_join_element_wise(prose, headings, " . ")
    people, animal = has_cue(prose, _PEOPLE), has_cue(prose, _ANIMAL)
    rules = [
        *((design, has_cue(types, cues)) for design, cues in _INDEXED_AS.items()),
        ("review", has_cue(text, _REVIEW)),
        ("human trial", has_cue(text, _TRIAL) & (people | ~animal)),
        ("observational", has_cue(text, _OBSERVATIONAL) & (people | ~animal)),
        ("animal", animal),
        ("in vitro", has_cue(text, _IN_VITRO)),
        ("animal", has_cue(headings, _ANIMAL)),  # After cells, since MeSH gives a mouse cell line "Mice".
        ("human trial", people & has_cue(prose, _TREATMENT)),
        ("observational", people & has_cue(prose, _ASSOCIATION)),
        ("in vitro", has_cue(prose, _LABORATORY)),
    ]
    designs, conditions = zip(*rules, strict=True)
    return list(np.select(conditions, designs, "unknown").tolist())


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(pa.string()).fill_null("")


def _joined(lists: pa.ChunkedArray) -> pa.ChunkedArray:
    return _plain(pc.binary_join(lists.cast(pa.list_(pa.string())), "; "))
