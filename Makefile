PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: demo test lint setup

demo: setup
	$(BIN)/snakemake --cores $(CORES) --directory runs/demo --configfile workflow/presets/demo.yaml

test: setup
	$(BIN)/pytest

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
