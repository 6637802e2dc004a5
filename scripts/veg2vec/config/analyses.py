"""Settings of the analyses stage."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from veg2vec.config.base import OneOrMany, Section, UserPath

Terms = Annotated[list[Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]], OneOrMany]

INDIAN_GREENS = [
    "Amaranthus tricolor",
    "Amaranthus viridis",
    "Alternanthera sessilis",
    "Basella alba",
    "Brassica juncea",
    "Centella asiatica",
    "Chenopodium album",
    "Colocasia esculenta",
    "Corchorus olitorius",
    "Coriandrum sativum",
    "Hibiscus sabdariffa",
    "Ipomoea aquatica",
    "Moringa oleifera",
    "Murraya koenigii",
    "Portulaca oleracea",
    "Raphanus sativus",
    "Sesbania grandiflora",
    "Solanum nigrum",
    "Spinacia oleracea",
    "Trigonella foenum-graecum",
]


class Source(Section):
    """A file or folder on this machine, or a download."""

    path: UserPath | None = None
    url: Annotated[str, StringConstraints(pattern="^https?://")] | None = None
    sha256: Annotated[str, StringConstraints(to_lower=True, pattern="^[0-9a-fA-F]{64}$")] | None = None

    @model_validator(mode="after")
    def _is_a_path_or_a_download(self) -> Self:
        if bool(self.path) == bool(self.url) or bool(self.url) != bool(self.sha256):
            raise ValueError("give a path, or a URL with its checksum as {url: ..., sha256: ...}")
        return self


def _spell_out(value: Any) -> Any:
    if isinstance(value, str):
        return {"url" if "://" in value else "path": value}
    return value


OptionalSource = Annotated[Source | None, BeforeValidator(_spell_out)]


class ReferencesConfig(Section):
    """Published tables to check the model against. Each is a path, or {url: ..., sha256: ...}."""

    hyperfoods: OptionalSource = None
    """The HyperFoods table of foods and their cancer-beating molecules (CBMs)."""
    foodb: OptionalSource = None
    """FooDB's CSV files, as a folder or an archive."""
    usda: OptionalSource = None
    """USDA's SR text files, as a folder or an archive. They replace the lexicon's acid loads."""
    alkalinity: OptionalSource = None
    """Your own table, with the columns food and alkalinity, to use instead of acid loads."""
    overrides: OptionalSource = None
    """Your corrections to name matching, with the columns name and concept (empty for no match)."""


class AnalysesConfig(Section):
    """Questions asked of the selected model."""

    references: ReferencesConfig = ReferencesConfig()
    foods: Terms = ["celery", "cranberry"]
    """Foods whose closest foods to list, by common and by scientific name."""
    substitutes_for: Terms = ["Brassica oleracea"]
    """Foods to find local substitutes for."""
    local_foods: Terms = INDIAN_GREENS
    """The possible substitutes. The example lists Indian greens."""
    local_foods_table: UserPath | None = None
    """A table with a food column, to use instead of local_foods."""
    molecules: Terms = []
    """Molecules to show besides the commonest ones and those closest to molecules_near."""
    molecules_near: str = "anticancer"
    """Show the molecules that lie closest to this term."""
    molecule_count: int = Field(25, ge=1, le=500)
    """How many of the commonest molecules to show, and how many of the closest."""
    effects: Terms = ["antacid", "anticancer", "antiviral"]
    """Health effects whose nearest foods to show."""
    top: int = Field(10, ge=1, le=1000)
    """The length of each list of foods."""
    rare_below: int = Field(20, ge=0)
    """Flag a term that the model saw fewer times than this."""
    perplexity: float = Field(30, gt=0)
    """t-SNE's perplexity. A map of few foods lowers it."""
    permutations: int = Field(999, ge=19, le=100_000)
    """Shuffles in each test of a map's clustering."""
    seed: int = Field(1, ge=0, lt=2**32)
    """Seeds the maps, their tests and the probes."""
