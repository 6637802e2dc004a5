"""Whether a sentence denies a link or speaks of harm."""

from collections.abc import Sequence

import pyarrow as pa

from veg2vec.arrays import Bools
from veg2vec.mentions.cues import has_cue, without_cues

# Negations that deny no finding: idioms, open questions, and the absence of harm.
_HARMLESS = r"""
    not (only|just|limited) | (or|if) not | no (doubt|cure) | with (or|and) without
    | (not|never) (\w+ ){0,3}(known|clear|understood|studied|investigated|elucidated|explored|examined)
    | (not|never) (\w+ ){0,3}(evaluated|reported|established|characteri[sz]ed|defined|determined|described)
    | no (\w+ ){0,2}(study|studies|reports?|data|information|research)
    | (no|not|without|low|minimal|fewer|less) (\w+ ){0,3}(adverse|side[ -]effects?|\w*toxic\w*|harmful)
    | non-?toxic | (alleviat|mitigat|reduc|prevent|counteract|against)\w* (the )?(adverse|harmful|detrimental)
    | who (did|do) not
"""
_NEGATED = r"""
    not | neither | cannot | \w+n't | fail(s|ed)? to | ineffective | inactive | unaffected | unchanged
    | no (\w+ ){0,3}(effects?|associations?|differences?|changes?|evidence|benefits?|activity|impact)
    | no (\w+ ){0,2}(relation\w*|correlations?|improvements?|reductions?|influence|significant\w*)
    | non-?significant(ly)? | unrelated | null | inconclusive | inconsistent | conflicting
    | lack(s|ed)? (of )?(\w+ )?(effects?|efficacy|association|activity) | (insufficient|little) (evidence|effect)
    | lack of (\w+ )?benefit | none of | similar (between|in both|in the two)
"""
_HARMFUL = r"""
    (increas\w+|higher|elevated|greater|rais\w+|excess) (the |in )?(\w+ ){0,2}(risks?|odds|incidence)
    | positively associated with (\w+ ){0,2}risk | exacerbat(es|ed|e|ing) | aggravat\w+ | worsen\w*
    | (may|can|could) cause | poisoning | intoxication | anaphyla\w+ | allergens? | allergenic | overdose
    | (is|are|was|were|be) (\w+ )?(toxic|hepatotoxic|nephrotoxic|neurotoxic|carcinogenic|harmful|detrimental)
    | (adverse|harmful|detrimental|deleterious) (\w+ )?(effects?|events?|reactions?)
"""


def is_negated(sentences: Sequence[str]) -> Bools:
    """Flag negated or harmful wording. The flag is about the whole sentence, whichever pair it names."""
    texts = without_cues(pa.array(sentences, pa.string()), _HARMLESS)
    return has_cue(texts, _NEGATED) | has_cue(texts, _HARMFUL)
