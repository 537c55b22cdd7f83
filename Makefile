# Each target sets up what it needs in .venv. Only Python 3.11+ and make are required,
# and Node.js for `make lint`.
PYTHON ?= python3
BIN := .venv/bin
# make lab DIR=notebooks ARGS=--no-browser;  make notebooks ARGS=notebooks/00_start_here.ipynb
DIR :=
ARGS :=

.PHONY: lab book test browser binder lint notebooks bench

lab: .venv/installed
	$(BIN)/svmviz lab $(DIR) $(ARGS)

book: .venv/installed-book
	$(BIN)/svmviz book $(or $(DIR),build/book) $(ARGS)

# A notebook's cells share a kernel, so each file stays on one worker. In the order of collection,
# the slow browser files come first, and the two workers finish together. The tests start many
# kernels, which share compiled modules.
PYTEST := OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest \
	-n 2 --dist loadfile --no-loadscope-reorder
# The browser tests that `make test` has no time for, longest first.
LONG := course book slides lectures book_moves lab memory lab_pages reopen book_phone own_data \
	book_memory playground book_practice progress book_search book_numbers
LONG := $(LONG:%=tests/browser/test_%.py)

test: .venv/installed-test
	$(PYTEST) --nbval --nbval-current-env $(addprefix --ignore=,$(LONG)) $(ARGS)

browser: .venv/installed-test
	$(BIN)/python -m tests.browser.quick_book
	$(PYTEST) $(LONG) $(ARGS)

# A few browser tests on the versions that Binder installs, with Jupyter started as Binder starts it.
binder: .venv/installed-test .venv-binder/installed
	PATH="$(CURDIR)/.venv-binder/bin:$$PATH" binder/postBuild
	BINDER_ENV=.venv-binder $(PYTEST) tests/browser -k "binder or test_start_here" $(ARGS)

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6 lint --error-on-warnings

notebooks: .venv/installed
	$(BIN)/python tools/refresh.py $(ARGS)

bench: .venv/installed-test .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

.venv-binder/installed: pyproject.toml binder/environment.yml binder/rebuild.py | $(BIN)/pip
	rm -rf .venv-binder
	$(BIN)/python binder/rebuild.py .venv-binder
	touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "svmviz needs Python 3.11 or later. Name one: make PYTHON=python3.12 $(MAKECMDGOALS)"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -e .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -e ".[$*]"
	touch .venv/installed $@
