# Functions that name the files of single stages.

from veg2vec.meals import files as meal_files
from veg2vec.recipes import files as recipe_files
from veg2vec.recipes.sources import source_files as recipe_source_files
from veg2vec.usda.files import database_files


def shard_names(source_files):
    """A shard for each 40 MB of files, and four for a download, whose size a dry run cannot know."""
    size = sum(file.path.stat().st_size for file in source_files)
    fitting = min(500, 1 + size // 40_000_000) + (3 if CONFIG.sources.pubmed.email else 0)
    count = CONFIG.sources.shards or fitting
    return [f"{number}-of-{count}" for number in range(1, count + 1)]


def slice_files(cutoff, names=("kept", "vectors", "candidates")):
    return {name: f"results/discovery/slices/{cutoff}/{name}.parquet" for name in names}


def earlier_candidates(wildcards):
    """Which horizons have closed by today only the data can tell, so that job gets every slice."""
    discovery = CONFIG.discovery
    years = discovery.slice_years if wildcards.cutoff == "today" else discovery.lesson_years(int(wildcards.cutoff))
    return [slice_files(year)["candidates"] for year in years]


def analysis_files(*names):
    return {name: f"results/analyses/{name}.parquet" for name in names}


def meal_file(*names):
    return Path("results", meal_files.FOLDER, *names).as_posix()


def reranker_files(folder):
    names = {"tagger": meal_files.TAGGER, "ranker": meal_files.RANKER, "nicknames": meal_files.NICKNAMES}
    return {key: meal_file(folder, name) for key, name in names.items()}


def food_database(wildcards):
    return checked(database_files, CONFIG.meals.usda)


def recipe_outputs(*names):
    return {name: f"results/{getattr(recipe_files, name.upper())}" for name in names}


def recipe_shards(kind):
    shards = CONFIG.recipes.shards
    return [f"results/recipes/features/{kind}/{shard}-of-{shards}.parquet" for shard in range(1, shards + 1)]


def recipe_sources(wildcards):
    return checked(recipe_source_files, CONFIG.recipes.data)
