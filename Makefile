PYTHON ?= python3
BIN := .venv/bin
PARALLEL := --numprocesses auto --maxprocesses 4

.PHONY: demo test lint bench

demo: .venv/run
	$(BIN)/grader demo -o demo

test: .venv/test
	$(BIN)/python -m pytest $(PARALLEL)
	$(BIN)/python -m tests.web.postgres $(PARALLEL)

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict grader
	$(BIN)/lint-imports

bench: .venv/test
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.models
	$(BIN)/python -m tests.benchmarks.paper
	$(BIN)/python -m tests.benchmarks.variants
	$(BIN)/python -m tests.benchmarks.classes
	$(BIN)/python -m tests.benchmarks.service
	$(BIN)/python -m tests.benchmarks.large_files
	$(BIN)/python -m tests.benchmarks.marking_figures
	$(BIN)/python -m tests.benchmarks.shortcuts

.venv/run: pyproject.toml setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/test .venv/lint: .venv/%: .venv/run
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*,server,postgres]"
	touch $@
