# Each target sets up what it needs in .venv, from nothing but Python 3.11 to 3.14.
# To use another Python: make test PYTHON=python3.13 VENV=.venv-3.13

PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000

BIN := $(VENV)/bin
READY := $(VENV)/.ready
PYTHON32 := _build/python32/python
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# Without --all, a second build skips unchanged pages and forgets their warnings.
BUILD := $(BIN)/jupyter-book build . --warningiserror --keep-going --all

.PHONY: help book serve lab pdf handouts grade test lint record recheck claims bench bench-accuracy
.PHONY: test-browser test-pyodide test-32bit test-wheel test-released test-grading test-embeddings

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "make %-16s %s\n", $$1, $$2}' Makefile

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

handouts: $(READY) ## Write student notebooks, slides, figures and quizzes in _build/handouts
	$(BIN)/python -m tools.handouts

grade: $(READY) ## Grade the notebooks in SUBMISSIONS=folder. This runs students' code
	@test -n "$$SUBMISSIONS" || { echo "Name the folder: make grade SUBMISSIONS=path"; exit 1; }
	$(BIN)/python -m tools.grading "$$SUBMISSIONS"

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

test-pyodide: book ## Run the chapters in JupyterLite on Pyodide from its CDN (needs chromium)
	$(BIN)/python -m pytest --quiet tests/browser/online

test-32bit: $(PYTHON32) ## Run the same chapters on a 32-bit Python (needs apt on x86-64)
	PYTHON32=$(abspath $(PYTHON32)) $(BIN)/python -m pytest --quiet tests/bit32

test-wheel: $(READY) ## Resolve the pins for each platform; install knnlib outside the checkout and use it
	$(BIN)/python -m pytest --quiet tests/install

test-released: $(READY) ## Run the last release's chapters on today's knnlib
	$(BIN)/python -m pytest --quiet --numprocesses auto --dist load tests/released

test-grading: $(READY) ## Try the grader on right, wrong and broken notebooks
	$(BIN)/python -m pytest --quiet tests/grading

test-embeddings: $(READY) ## Compare chapter 17's vectors with the model's (downloads it and PyTorch)
	$(INSTALL) --editable ".[embeddings]"
	$(BIN)/python -m pytest --quiet tests/embeddings

bench: $(READY) ## Time knnlib against its peers
	$(INSTALL) --editable ".[bench]"
	$(BIN)/python -m benchmarks.run

bench-accuracy: $(READY) ## Measure the accuracy of knnlib and its peers on public tables
	$(INSTALL) --editable ".[bench]"
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.forecasts

$(PYTHON32): tools/python32.sh $(READY)
	tools/python32.sh $(@D) $(BIN)/python

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' \
		|| { echo "Python 3.11 to 3.14 is needed. Name one: make PYTHON=python3.13 ..."; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(READY): pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the book's tools in $(VENV). The first time takes a few minutes."
	$(INSTALL) --editable ".[dev]"
	@touch $@
