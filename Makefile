# Set-up needs only Python 3.11 or later. `make test EXTRAS=neural` also covers the PyTorch models.
PYTHON ?= python3
CORES ?= all
EXTRAS ?=
BIN := .venv/bin
INSTALLED := $(addprefix .venv/installed-,$(EXTRAS))
GRAPH_STYLE := -Granksep=0.25 -Gnodesep=0.2 -Ecolor=gray50 -Earrowsize=0.6 \
	-Nshape=box -Nstyle=rounded -Ncolor=darkgreen -Nfontname=Helvetica -Nfontsize=11 -Nheight=0.3

.PHONY: setup demo test lint format config rulegraph bench demo-slurm

setup: .venv/installed-demo $(INSTALLED)

demo: setup
	$(BIN)/snakemake --cores $(CORES) --quiet rules host
	@echo "Open results/report/index.html"

test: setup .venv/installed-test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: setup .venv/installed-lint .venv/installed-neural
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint
	$(BIN)/python -m veg2vec.config.template | diff config.yaml -

format: .venv/installed-lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile rules

config: setup
	$(BIN)/python -m veg2vec.config.template > config.yaml

# Needs Graphviz, whose tred drops each arrow that a longer path implies.
rulegraph: setup
	$(BIN)/snakemake report --rulegraph --config 'sources={pubmed: {email: me@example.org}}' \
		| sed -E 's/, color = [^]]*//; /^ *(node|edge)\[/d' | tred \
		| dot -Tsvg $(GRAPH_STYLE) -o docs/images/rulegraph.svg

# For a disposable machine, as root: installs Slurm and starts it on loopback.
demo-slurm: setup .venv/installed-cluster
	benchmarks/slurm.sh "$$(mktemp -d)"

bench: setup .venv/installed-test
	$(BIN)/python benchmarks/run_all.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed-%: pyproject.toml envs/requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint envs/requirements.txt --editable ".[$*]"
	@touch $@
