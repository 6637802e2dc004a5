"""Settings of the meals stage."""

from pydantic import Field

from veg2vec.config.base import Section, UserPath


class MealLogs(Section):
    """Meals with their foods: tables with the columns `meal` and `food_ids`. All three are optional."""

    train: UserPath | None = None
    """Meals to learn from. Without them, meals are generated from the database's descriptions."""
    dev: UserPath | None = None
    """Meals that thresholds are tuned on. The default is a twentieth of `train`."""
    test: UserPath | None = None
    """Meals that are scored. The default is another twentieth of `train`."""


class MealsConfig(Section):
    """The opt-in `meals` target, which codes meals in words to the foods of a database."""

    usda: UserPath | None = None
    """The database: a folder of SR or FoodData Central files, FNDDS's nutrient workbook, or a table."""
    portions: UserPath | None = None
    """Household measures for a database that is one table, such as FNDDS's portions workbook."""
    logs: MealLogs = MealLogs()
    generated_meals: int = Field(20_000, ge=100, le=500_000)
    """Logs that are fewer than this are topped up with generated meals."""
    cnn_epochs: int = Field(8, ge=0)
    """Epochs of each of the published system's two rounds; 0 skips it, as does lacking the neural extra."""
    seed: int = Field(1, ge=0, lt=2**32 - 2)
    """Seeds generation, splitting and training."""
