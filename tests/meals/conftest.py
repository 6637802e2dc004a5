import pandas as pd
import pytest

from pantry import write_logs, write_sr
from veg2vec.config.meals import MealsConfig
from veg2vec.meals import files
from veg2vec.meals.catalogue import Catalogue
from veg2vec.meals.coder import MealCoder, matched
from veg2vec.meals.concepts import link_concepts
from veg2vec.meals.database import import_database
from veg2vec.meals.logs import read_logs
from veg2vec.meals.training import train_reranker
from veg2vec.usda.database import FoodDatabase


@pytest.fixture(scope="session")
def sr_folder(tmp_path_factory):
    return write_sr(tmp_path_factory.mktemp("sr"))


@pytest.fixture(scope="session")
def meals_config():
    return MealsConfig(generated_meals=500, cnn_epochs=12)


@pytest.fixture(scope="session")
def meal_results(tmp_path_factory, sr_folder, meals_config, lexicon):
    """A results folder with the pantry's rerankers, trained with logs and without."""
    results = tmp_path_factory.mktemp("meal_results")
    folder = results / files.FOLDER
    for name in (folder / files.RERANKER, folder / files.RERANKER_NO_LOGS, results / "lexicon"):
        name.mkdir(parents=True)
    lexicon.save(results / "lexicon")
    import_database(sr_folder, None, folder / files.FOODS, folder / files.PORTIONS)
    link_concepts(folder, results / "lexicon", folder / files.CONCEPTS)
    read_logs({"train": write_logs(results / "train.tsv", 600, seed=0)}, folder, 0, folder / files.LOGS)
    train_reranker(folder, meals_config, folder / files.RERANKER, use_logs=True)
    train_reranker(folder, meals_config, folder / files.RERANKER_NO_LOGS, use_logs=False)
    return results


@pytest.fixture(scope="session")
def catalogue(meal_results):
    return Catalogue.load(meal_results / files.FOLDER)


@pytest.fixture(scope="session", params=["reranker", "word-matching"])
def coder(request, meal_results):
    return MealCoder.load(meal_results, request.param)


@pytest.fixture(scope="module")
def database(request):
    """The test module's own DESCRIPTIONS and PORTIONS, with each description as its id."""
    names = request.module.DESCRIPTIONS.strip().replace("\n", "|").split("|")
    portions = pd.DataFrame(request.module.PORTIONS, columns=["food_id", "measure", "grams"])
    return FoodDatabase.from_tables(pd.DataFrame({"food_id": names, "description": names}), portions)


@pytest.fixture(scope="module")
def code(database):
    coder = MealCoder.untrained(database)
    return lambda text: matched(coder.code([text]))
