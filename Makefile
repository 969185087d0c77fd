PYTHON ?= python3
CORPUS ?= corpus
BIN := .venv/bin
RUNNABLE := .venv/.runnable
INSTALLED := .venv/.installed
# The release that the tests are run with.
TORCH ?= torch==2.13.0

.PHONY: demo test lint wheel bench soak corpus labelled check-corpus

demo: $(RUNNABLE)
	@$(BIN)/autofold fold examples/RetryingDownloader.java

test: lint
	$(BIN)/pytest --ignore tests/editors

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(INSTALLED)
	$(BIN)/python -m build --wheel

# Set CORPUS to a folder of projects in all the languages. docs/performance.md shows how to fetch one.
bench: $(INSTALLED)
	PYTHONPATH=$(CURDIR)/tests $(BIN)/python benchmarks/run.py $(CORPUS)

soak: $(INSTALLED)
	$(BIN)/python tests/soak.py

corpus:
	scripts/get-corpus $(CORPUS)

labelled:
	scripts/get-corpus labelled $$(cut -d'"' -f4 data/first-look*.jsonl | sort -u)

check-corpus: $(INSTALLED)
	PYTHONPATH=$(CURDIR)/tests $(BIN)/python scripts/check_corpus.py $(CORPUS)

$(RUNNABLE): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(INSTALLED): $(RUNNABLE)
	$(BIN)/pip install --quiet '$(TORCH)' --editable '.[dev]'
	@touch $@

include editors.mk
