"""A seeded study with planted structure, and a way to run the workflow on it."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

ROOT = Path(__file__).parents[2]
HOSTILE_TITLE = '<script>alert("title")</script>'

# Foods of one theme share their context, so each must come out nearest to the others of its theme.
THEMES = [
    (["garlic", "onion", "leek", "shallot", "chives"], ["allicin", "alliin"], ["antiviral", "hypertension"]),
    (
        ["cherry", "blueberry", "cranberry", "strawberry", "raspberry"],
        ["cyanidin", "quercetin"],
        ["anticancer"],
    ),
    (["lentil", "chickpea", "soybean", "cowpea", "mung bean"], ["genistein", "daidzein"], ["osteoporosis"]),
    (
        ["broccoli", "cabbage", "kale", "cauliflower", "celery"],
        ["sulforaphane", "apigenin"],
        ["antacid", "obesity"],
    ),
]
SPECIES = {
    "garlic": "Allium sativum",
    "onion": "Allium cepa",
    "lentil": "Lens culinaris",
    "cherry": "Prunus avium",
}
HEALTH = "Dietary intake in patients lowered disease risk in a randomized clinical trial of human health."
PLANT_BIOLOGY = "The Arabidopsis mutant seedlings showed root gene expression under drought stress in transgenic lines."


def abstracts(count=900, seed=0):
    rng = np.random.default_rng(seed)
    rows = []
    for number in range(count):
        theme = number % len(THEMES)
        foods, compounds, effects = THEMES[theme]
        food = str(rng.choice(foods))

        def context(topic):
            return " ".join(f"{topic}word{index}" for index in rng.integers(0, 25, 6))

        if number % 3:
            named = f"{food} ({SPECIES[food]})" if food in SPECIES else food
            text = (
                f"We gave {context(f't{theme}')} {named} {context(f't{theme}')}. Its {rng.choice(compounds)} "
                f"{context(f't{theme}')} was {rng.choice(effects)}. {HEALTH}"
            )
        else:
            text = f"We grew {context('lab')} rice {context('lab')}. {PLANT_BIOLOGY}"
        rows.append((1000 + number, f"{HOSTILE_TITLE} {number}", text, 1995 + number * 30 // count))
    return pd.DataFrame(rows, columns=["pmid", "title", "abstract", "year"])


def write_study(folder, **changes):
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "abstracts.parquet").exists():
        abstracts().to_parquet(folder / "abstracts.parquet")
    config = {
        "sources": {"files": ["abstracts.parquet"]},
        "embeddings": {"grid": [grid_entry()]},
        "report": {"title": HOSTILE_TITLE},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config | changes))


def grid_entry(**changes):
    return {"model": "skipgram", "corpus": "all", "vector_size": 32, "epochs": 10, "sample": 0.003} | changes


def launch_options(folder, *arguments, root=ROOT, python=sys.executable):
    """For `subprocess`. `root` is the copy of the project to run."""
    command = [python, "-m", "snakemake", "--snakefile", root / "Snakefile", *arguments]
    return {"args": command, "cwd": folder, "env": os.environ | {"PYTHONPATH": str(root / "scripts")}}


def snakemake(folder, *arguments, check=True, **where):
    """Everything that the run printed."""
    options = launch_options(folder, "--cores", "2", *arguments, **where)
    run = subprocess.run(**options, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert (run.returncode == 0) == check, run.stdout
    return run.stdout


def planned_jobs(folder, *arguments, root=ROOT):
    """How many jobs of each rule a dry run lists."""
    output = snakemake(folder, *arguments, "--dry-run", "--quiet", "rules", root=root)
    if "Nothing to be done" in output:
        return {}
    table = output.split("Job stats:")[1].split("total")[0].splitlines()[3:]
    return {rule: int(count) for rule, count in map(str.split, filter(str.strip, table))}
