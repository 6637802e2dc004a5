import pytest

from veg2vec.errors import InputError
from veg2vec.references.matching import Matcher, read_overrides
from veg2vec.references.tables import compile_references


@pytest.fixture(scope="module")
def matcher(lexicon):
    return Matcher(lexicon)


@pytest.mark.parametrize(
    ("name", "scientific_name", "concept", "method"),
    [
        ("DATES", "", "date", "exact"),
        ("Broccoli", "Brassica oleracea", "broccoli", "exact"),
        ("Peppermint", "Mentha × piperita L.", "peppermint", "exact"),
        ("Kiwi", "Actinidia chinensis", "kiwifruit", "synonym"),
        ("Garlic", "A. sativum", "garlic", "exact"),
        ("Garlic", "A.sativum", "garlic", "exact"),
        ("Garlic", "#N/A", "garlic", "exact"),
        ("Garlic", "—", "garlic", "exact"),
        ("Quinoa", "*Chenopodium quinoa*", "quinoa", "exact"),
        ("Dandelion", "(Taraxacum officinale)", "dandelion", "exact"),
        ("Rosmarinus officinalis L.", "", "rosemary", "species"),
        ("Pepper (Spice)", "Piper nigrum", "black pepper", "species"),
        ("Calabrese", "Brassica oleracea L. var. italica", "broccoli", "species"),
        ("Striped zucchini", "Cucurbita pepo", "zucchini", "species"),
        ("Petha", "Benincasa hispidus", "wax gourd", "fuzzy"),
        ("Yang tao", "Actinidea chinensis", "kiwifruit", "fuzzy"),
        ("Table root", "? vulgaris", "beetroot", "fuzzy"),
        ("Malus (Crab apple)", "Malus spp.", "crab apple", "genus"),
        ("Poppy", "Papaver", "poppy seed", "genus"),
    ],
)
def test_foods_match_by_the_surest_method(matcher, name, scientific_name, concept, method):
    assert matcher.match("food", name, scientific_name)[:2] == (concept, method)


@pytest.mark.parametrize(
    ("name", "scientific_name"),
    [
        ("Red mulberry", "Morus rubra"),
        ("Jojoba", "Simmondsia chinensis"),
        ("Plantain", "Plantago major"),
        ("Plantain", "Plantago spp."),
        ("Hickory nut", "Carya"),
        ("Prunus (Cherry, Plum)", "Prunus spp"),
        ("Tinda", "Citrullus lanatus var. fistulosus"),
        ("Pepper (C. baccatum)", "Capsicum annuum"),
        ("A hybrid", "Citrus paradisi X Citrus maxima"),
        ("Garlic", "A. ursinum"),
        ("", "A. sativum"),
        ("Beech", ""),
        ("Quercetin", ""),
        ("", ""),
    ],
)
def test_a_doubtful_food_stays_unmatched_with_a_reason(matcher, name, scientific_name):
    concept, method, note = matcher.match("food", name, scientific_name)
    assert (concept, method, bool(note)) == (None, "none", True)


def test_kiwi_never_becomes_schisandra_even_in_a_lexicon_without_kiwi(lexicon):
    concepts, names = (table[table["concept"] != "kiwifruit"] for table in (lexicon.concepts, lexicon.names))
    matcher = Matcher(type(lexicon)(concepts, names))
    assert matcher.match("food", "", "Schizandra chinensis").concept == "schisandra"
    assert matcher.match("food", "Kiwi", "Actinidia chinensis").concept is None


@pytest.mark.parametrize(
    ("name", "concept"),
    [
        ("(-)-EPIGALLOCATECHIN-3-GALLATE", "epigallocatechin gallate"),
        ("?-Elemene", "beta-elemene"),
        ("?-Carotene", None),
        ("Procyanidin B5", None),
        ("Quercetinn", None),
    ],
)
def test_molecules_are_never_matched_by_likeness(matcher, name, concept):
    assert matcher.match("compound", name).concept == concept


def test_overrides_add_and_forbid_matches(lexicon, tmp_path):
    path = tmp_path / "overrides.csv"
    path.write_text("Name,Concept\ndock,Sorrel\nKiwi,\n")
    matcher = Matcher(lexicon, read_overrides(path, lexicon))
    assert matcher.match("food", "Dock", "Rumex spp.")[:2] == ("sorrel", "override")
    assert matcher.match("food", "Kiwi", "Actinidia chinensis")[:2] == (None, "override")


def test_an_override_must_name_a_concept(lexicon, tmp_path):
    path = tmp_path / "overrides.csv"
    path.write_text("name,concept\nDock,sorel\n")
    with pytest.raises(InputError, match="line 2: concept 'sorel' is not in the lexicon"):
        read_overrides(path, lexicon)


def test_nine_in_ten_hyperfoods_foods_match(lexicon, real_data):
    table = real_data / "reference/hyperfoods/food_compound_original.csv"
    foods = compile_references(lexicon, {"hyperfoods": table}).matches.query("kind == 'food'")
    assert len(foods) == 194
    assert foods["concept"].notna().mean() >= 0.9
