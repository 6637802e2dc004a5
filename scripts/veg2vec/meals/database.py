"""Copies the user's food database into the results, where training and queries find it."""

import logging
from pathlib import Path

from veg2vec.usda.formats import read_database

logger = logging.getLogger(__name__)


def import_database(source: Path, measures: Path | None, foods: Path, portions: Path) -> None:
    database = read_database(source, measures)
    logger.info("Read %d foods and %d household measures", len(database.foods), len(database.portions))
    if database.foods["energy_kcal"].isna().all():
        logger.warning("%s gives no energy_kcal, so meals will have no energy totals", source)
    if database.portions.empty:
        logger.warning("%s has no household measures, so only weights will be exact; see meals.portions", source)
    database.foods.to_parquet(foods, index=False)
    database.portions.to_parquet(portions, index=False)
