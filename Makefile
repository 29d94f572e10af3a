PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: book quick lesson test test-rest test-site test-axe lab refresh lint pdf bench

book: $(READY)
	$(BIN)/jupyter-book build .

# Two parts at a time. Threads that competed with them for the cores would make both crawl.
test quick lesson: export OPENBLAS_NUM_THREADS = 1
test: $(READY)
	$(MAKE) --no-print-directory --keep-going -j2 test-rest test-site test-axe

test-site: book
	SNL_SITE_BUILT=1 $(BIN)/pytest -q tests/site --ignore=tests/site/test_accessibility.py

test-axe: book
	SNL_SITE_BUILT=1 $(BIN)/pytest -q tests/site/test_accessibility.py

test-rest: $(READY)
	$(BIN)/pytest -q --ignore=tests/site

# One lesson, as in `make lesson N=3`. Its page is built into a site that has the others' text alone.
lesson: NN = $(shell printf %02d $(N:0%=%))
lesson: $(READY)
	@test -f notebooks/$(NN)-*.ipynb || { echo "Name a lesson, as in: make lesson N=3"; exit 1; }
	$(BIN)/ruff check notebooks/$(NN)-*.ipynb
	SNL_ONLY=notebooks/$(NN)- SNL_SITE=_build/lesson-$(NN) SNL_LITE=0 $(BIN)/pytest -q \
		notebooks tests/lessons tests/site/test_pages.py tests/site/test_accessibility.py \
		-k "$(NN)- or lesson_$(NN)"
	@echo "The page is in _build/lesson-$(NN)/_build/html/notebooks"

pdf: book
	$(BIN)/python book/pdf.py

lab: $(READY)
	$(BIN)/jupyter lab notebooks

refresh: $(READY)
	$(BIN)/python book/refresh.py $(LESSONS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(READY): requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

# The peers need an older numpy, so they get an environment of their own.
PEERS := .venv/peers
$(PEERS)/.installed: tests/benchmarks/requirements.txt | $(READY)
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/python -m pip install --quiet -r $<
	touch $@

bench: $(READY) $(PEERS)/.installed
	$(BIN)/python tests/benchmarks/run.py $(PEERS)/bin/python $(JOBS)
