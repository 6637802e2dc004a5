# The validated config, and helpers that every stage's rules use.

import os
import sys
import time
from pathlib import Path

from veg2vec.config.paths import refuse_missing
from veg2vec.config.root import load_config
from veg2vec.errors import InputError
from veg2vec.workflow.digest import code_digest, imported_modules
from veg2vec.workflow.format import check_format
from veg2vec.workflow.interpreter import quote_interpreter_in_commands
from veg2vec.workflow.job import ERROR_PREFIX, errors_since
from veg2vec.workflow.locks import clear_dead_locks

STARTED = time.time()
ENVIRONMENT = "../envs/veg2vec.yaml"
# A vocabulary, and so its vectors, grows as about this power of the text.
HEAPS_LAW = 0.6

# Each stage that has something to show adds its section's name and the files that the section reads.
REPORT_SECTIONS = {}


def checked(function, *args, **kwargs):
    """Call the package while the workflow is being read, and stop with one line if the input is bad."""
    try:
        return function(*args, **kwargs)
    except InputError as error:
        print(ERROR_PREFIX, error, sep="", file=sys.stderr)
        sys.exit(1)


def refuse_unless_made(wildcards):
    """Where the workflow itself makes the missing file, an input that nothing makes lets that job win."""
    if sum(maker.is_producer(wildcards.path) for maker in workflow.rules) == 1:
        checked(refuse_missing, MISSING_PATHS[wildcards.path], wildcards.path)
    return ".snakemake/never"


def digest(script, *modules):
    """A digest of the package code behind a rule's script, and behind any modules that it loads by name."""
    with workflow.sourcecache.open(workflow.current_basedir.join(f"../scripts/{script}.py")) as source:
        return code_digest(*imported_modules(source.read()), *modules)


def settings(section, *names):
    """A config section as a plain mapping, narrowed to `names` if any are given."""
    return section.model_dump(mode="json", include=set(names) or None)


def scaled(base, per_input_mb=0, power=1):
    """A resource that grows with the job's input and with each retry."""
    return lambda wildcards, input, attempt: round((base + per_input_mb * input.size_mb**power) * attempt)


def model_memory(wildcards, input, attempt):
    model = MODELS[wildcards.model_id]
    copies = 2 if model.refine or model.model == "fasttext" else 1
    return scaled(2000, 0.5 * model.vector_size * copies, HEAPS_LAW)(wildcards, input, attempt)


def text_files(folder):
    """The two files that hold a tokenised text."""
    return {"tokens": f"{folder}/tokens.parquet", "vocabulary": f"{folder}/vocabulary.parquet"}


# Threads that spin while they wait make PyTorch several times slower beside other jobs.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
quote_interpreter_in_commands()
if workflow.is_main_process:
    clear_dead_locks(Path(".snakemake"))
checked(check_format, Path("results"))

# Snakemake has read each --configfile already, but lets a repeated key pass.
STUDY_CONFIG = [Path("config.yaml"), *(path for path in workflow.overwrite_configfiles if path.suffix != ".json")]
if workflow.modifier.skip_configfile:
    # Those files belong to a workflow that imports this one and passes it a config.
    STUDY_CONFIG = []
CONFIG = checked(load_config, Path(workflow.source_path("../config.yaml")), *STUDY_CONFIG, overrides=config)
