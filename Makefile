PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
NODE := tests/lint/node_modules
# Three parts at a time keep two cores busy while one waits. BLAS threads would make all crawl.
TOGETHER := OPENBLAS_NUM_THREADS=1 $(MAKE) --no-print-directory --keep-going -j3
# Some containers set this, and then each of a hundred kernels and commands compiles the package.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: book quick lesson lab refresh manual bundles lint pdf bench
.PHONY: test test-rest test-pages test-site test-builds test-pdf test-quick test-lite

book: $(READY)
	$(BIN)/jupyter-book build .

# The longest parts go first, so that both cores are busy to the end.
test: $(READY)
	$(TOGETHER) test-rest test-pages test-site test-builds test-pdf

PAGES := tests/site/test_pages.py
BUILDS := $(patsubst %,tests/site/test_%.py,edition installing launching rebuilding)
PDF := tests/site/test_pdf.py

test-pages: book
	SNL_SITE_BUILT=1 $(BIN)/pytest -q $(PAGES)

test-builds: book
	SNL_SITE_BUILT=1 $(BIN)/pytest -q $(BUILDS)

test-pdf: book
	SNL_SITE_BUILT=1 $(BIN)/pytest -q $(PDF)

test-site: book
	SNL_SITE_BUILT=1 $(BIN)/pytest -q tests/site $(addprefix --ignore=,$(PAGES) $(BUILDS) $(PDF))

test-rest: $(READY)
	$(BIN)/pytest -q --ignore=tests/site

# It needs the network, or a copy of Pyodide in the folder that SNL_PYODIDE names.
test-lite: book
	SNL_SITE_BUILT=1 $(BIN)/pytest -q tests/site/lessons_in_the_browser.py

quick: $(READY)
	$(TOGETHER) test-quick lint

test-quick: $(READY)
	$(BIN)/pytest -q -m "not slow" tests/package tests/engine tests/commands tests/lessons \
		--ignore=tests/lessons/claims

# One lesson, as in `make lesson N=3`. Its page is built into a site with the others' text alone.
lesson: NN = $(shell printf %02d $(N:0%=%))
lesson: $(READY)
	@test -f notebooks/$(NN)-*.ipynb || { echo "Name a lesson, as in: make lesson N=3"; exit 1; }
	$(BIN)/ruff check notebooks/$(NN)-*.ipynb
	OPENBLAS_NUM_THREADS=1 SNL_ONLY=notebooks/$(NN)- SNL_SITE=_build/lesson-$(NN) SNL_LITE=0 \
		$(BIN)/pytest -q -k "$(NN)- or lesson_$(NN)" \
		notebooks tests/lessons tests/site/test_pages.py
	@echo "The page is in _build/lesson-$(NN)/_build/html/notebooks"

pdf: book
	$(BIN)/python book/pdf.py

# The server's root is this folder, so that a lesson's links to ../book work.
lab: $(READY)
	$(BIN)/jupyter lab --LabApp.default_url=/lab/tree/notebooks

refresh: $(READY)
	$(BIN)/python book/refresh.py $(LESSONS)

# The parts of the manual that are made from something else.
manual: $(READY)
	$(BIN)/python book/lesson_map.py
	$(BIN)/python book/fill_manual.py

bundles: $(NODE)/.package-lock.json
	node tests/lint/bundle.mjs

lint: $(READY) $(NODE)/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=book $(BIN)/lint-imports --no-cache --no-logo
	$(NODE)/.bin/eslint --config tests/lint/eslint.config.mjs book snl_helpers tests
	$(NODE)/.bin/tsc --project tests/lint
	node tests/lint/bundle.mjs --check

$(NODE)/.package-lock.json: tests/lint/package-lock.json
	@command -v npm >/dev/null || { echo "Linting and bundling the JavaScript need Node.js 20.19 or later."; exit 1; }
	npm ci --silent --prefix tests/lint

$(READY): requirements.txt pyproject.toml
	@$(if $(wildcard $(BIN)/python),$(BIN)/python,$(PYTHON)) -c 'import sys; \
		(3, 11) <= sys.version_info[:2] <= (3, 15) or sys.exit( \
		"The pinned libraries need Python 3.11 to 3.15, and this is %d.%d. Remove any .venv, " \
		"and name another, as in: make book PYTHON=python3.13" % sys.version_info[:2])'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

# The peers need an older numpy, so they get an environment of their own.
PEERS := .venv/peers
$(PEERS)/.installed: tests/benchmarks/requirements.txt | $(READY)
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/python -m pip install --quiet -r $<
	touch $@

bench: book $(PEERS)/.installed
	$(BIN)/python tests/benchmarks/run.py $(PEERS)/bin/python $(JOBS)
