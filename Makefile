PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint docs bench torture

run: .venv/.app
	$(BIN)/tracker demo

test: .venv/.test
	$(BIN)/pytest -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 tracker
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin tracker
	$(BIN)/lint-imports

docs: .venv/.app
	$(BIN)/python docs/tables.py

bench: .venv/.test
	$(BIN)/python -m benchmarks.speed

torture: .venv/.test
	$(BIN)/python -m tests.faults.torture

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
