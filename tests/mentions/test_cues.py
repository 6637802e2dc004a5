import pytest

from planted_links import as_abstracts
from veg2vec.mentions.design import study_designs
from veg2vec.mentions.wording import is_negated


@pytest.mark.parametrize(
    ("row", "design"),
    [
        ({"abstract": "Forty adults took garlic or placebo."}, "human trial"),
        ({"abstract": "Rats were randomized to garlic or placebo."}, "animal"),
        ({"abstract": "Patients are at risk. Rats were randomized into six groups."}, "animal"),
        ({"abstract": "Twenty-two obese patients consumed garlic."}, "human trial"),
        ({"abstract": "Garlic lowered cell viability.", "mesh": ["Animals", "Mice"]}, "in vitro"),
        ({"abstract": "We followed a cohort of 900 women."}, "observational"),
        ({"abstract": "This meta-analysis pools placebo-controlled trials in patients."}, "review"),
        ({"abstract": "Garlic was tested in vitro and in mice."}, "animal"),
        ({"abstract": "Garlic lowered the viability of HepG2 cells."}, "in vitro"),
        ({"abstract": "Garlic was dried at high rates."}, "unknown"),
        ({"abstract": "Garlic was fed.", "mesh": ["Rats, Wistar"]}, "animal"),
        ({"abstract": "Mice eat garlic.", "publication_types": ["Journal Article", "Review"]}, "review"),
        ({"abstract": "Garlic.", "publication_types": ["Randomized Controlled Trial"]}, "human trial"),
        ({"abstract": "Garlic.", "publication_types": ["Randomized Controlled Trial, Veterinary"]}, "animal"),
    ],
)
def test_study_design(row, design):
    assert study_designs(as_abstracts([row])) == [design]


@pytest.mark.parametrize(
    ("sentence", "flagged"),
    [
        ("Garlic did not lower blood pressure.", True),
        ("Tea had no significant effect on weight.", True),
        ("Ginger failed to relieve nausea.", True),
        ("Coffee was linked to an increased risk of fracture.", True),
        ("Kava is hepatotoxic.", True),
        ("Garlic lowered the risk of stroke.", False),
        ("Kale is not only rich in lutein but also antioxidant.", False),
        ("Ginger relieved nausea and had no adverse effects.", False),
        ("Its anticancer mechanism is not yet fully understood.", False),
        ("Knots of ginger are notable.", False),
    ],
)
def test_negated_or_harmful_wording(sentence, flagged):
    assert is_negated([sentence]).tolist() == [flagged]
