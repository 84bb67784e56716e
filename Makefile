# Each target sets up what it needs in .venv, from nothing but Python 3.11 or newer.
# To use another Python: make test PYTHON=python3.13 VENV=.venv-3.13

PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000

BIN := $(VENV)/bin
READY := $(VENV)/.ready
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# Without --all, a second build skips unchanged pages and forgets their warnings.
BUILD := $(BIN)/jupyter-book build . --warningiserror --keep-going --all

.PHONY: help book serve lab pdf test lint record recheck claims test-browser test-wheel bench bench-accuracy

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-15s %s\n", $$1, $$2}' Makefile

book: $(READY) ## Build the site in _build/html
	$(BUILD)
	@echo "Open _build/html/index.html, or run 'make serve' to try 'Run in your browser' too."

serve: book ## Build the site and serve it on this computer
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

lab: $(READY) ## Open the chapters in JupyterLab
	PATH="$(abspath $(BIN)):$$PATH" jupyter lab book

pdf: $(READY) ## Typeset _build/latex/knn-step-by-step.pdf (needs TeX: see docs/publishing.md)
	@command -v latexmk >/dev/null || { echo "TeX is missing: see docs/publishing.md."; exit 1; }
	$(BUILD) --builder latex
	$(BIN)/python -m tools.pdf.typeset _build/latex/knn-step-by-step.tex

test: $(READY) ## Run the unit tests, the docstring examples and every notebook
	$(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 4

lint: $(READY) ## Check style, formatting, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

record: $(READY) ## Refresh the outputs of every notebook, or of NB=book/01-idea.ipynb
	$(BIN)/python -m tools.record $(NB)

recheck: $(READY) ## Check the outputs under other thread counts, CPU kernels and hash seeds
	$(BIN)/python -m tools.recheck $(NB)

claims: $(READY) ## Try the conclusions of every chapter, or of NB, on ten other seeds
	$(BIN)/python -m tools.claims $(NB)

test-browser: book ## Test the built site in Chromium (needs chromium and npm)
	npm ci
	$(BIN)/python -m pytest --quiet tests/browser

test-wheel: $(READY) ## Install knnlib outside the checkout, and run every notebook there
	$(BIN)/python -m pytest --quiet tests/install

bench: $(READY) ## Time knnlib against its peers
	$(INSTALL) --editable ".[bench]"
	$(BIN)/python -m benchmarks.run

bench-accuracy: $(READY) ## Measure the accuracy of knnlib and its peers on public tables
	$(INSTALL) --editable ".[bench]"
	$(BIN)/python -m benchmarks.accuracy

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Python 3.11 or newer is needed. Name one: make PYTHON=python3.13 ..."; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(READY): pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the book's tools in $(VENV). The first time takes a few minutes."
	$(INSTALL) --editable ".[dev]"
	@touch $@
