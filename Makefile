PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
# The benchmarks' real data. Without such a folder, the official files are downloaded.
DATA_DIR ?= $(wildcard ../shared/data)
REAL_RUN := $(BIN)/snakemake --configfile workflow/presets/quick.yaml \
	$(if $(DATA_DIR),--config data_dir=$(abspath $(DATA_DIR))) --directory runs/bench --cores $(CORES)

.PHONY: demo test test-slurm test-allennlp allennlp bench bench-scale lint setup

demo: setup
	$(BIN)/snakemake --cores $(CORES) --directory runs/demo --configfile workflow/presets/demo.yaml \
		-- results/report.html

test: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-slurm: setup
	tests/cluster/install_slurm.sh
	$(BIN)/pytest tests/cluster/slurm_checks.py

allennlp: setup
	$(BIN)/python -m factmask.workflow.install_allennlp

test-allennlp: allennlp
	$(BIN)/pytest tests/allennlp/allennlp_checks.py

bench: allennlp
	$(REAL_RUN) results/vectors.arrow results/masked/fnc/lexicalized.parquet results/masked/fever/lexicalized.parquet
	$(BIN)/python -m benchmarks runs/bench/results runs/bench.json
	$(if $(DATA_DIR),$(BIN)/python -m benchmarks.release $(DATA_DIR) runs/release)

bench-scale: setup
	$(REAL_RUN) results/models/da/fever/oa_ner/seed1/model.json
	$(BIN)/python -m benchmarks.scale runs/bench/results runs/scale
	$(if $(DATA_DIR),$(BIN)/python -m benchmarks.commands $(DATA_DIR) \
		runs/bench/results/models/da/fever/oa_ner/seed1 runs/commands)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs/rulegraph.svg: setup $(wildcard rules/*.smk)
	$(BIN)/snakemake --directory runs/demo --configfile workflow/presets/demo.yaml --rulegraph \
		-- results/table3.csv | dot -Tsvg > $@

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
