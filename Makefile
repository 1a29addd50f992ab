# Each target sets up .venv by itself; only Python 3.11+ and make are needed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CHECK_VERSION := import sys; sys.version_info >= (3, 11) or sys.exit( \
	"Charsmith needs Python 3.11 or later, and $(PYTHON) is %d.%d. " % sys.version_info[:2] \
	+ "Name a newer one, as in: make $(MAKECMDGOALS) PYTHON=python3.12")

.PHONY: demo run test lint bench environment

demo: $(VENV)/.demo
	$(BIN)/charsmith demo $(ARGS)

run: $(VENV)/.postgres
	$(BIN)/charsmith run

# Three workers even on two cores, because tests also wait for the disk, for children and for real deadlines.
test: $(VENV)/.dev
	$(BIN)/pytest -q -n 3 --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench $(ARGS)

# Makes the environment, or gives a new interpreter to one that has an old Python or no pip.
environment:
	@$(BIN)/python -c 'import pip; $(CHECK_VERSION)' 2>/dev/null || \
		{ $(PYTHON) -c '$(CHECK_VERSION)' && rm -f $(BIN)/python* && $(PYTHON) -m venv $(VENV); }

# The stamp's name is the extra that it installs.
$(VENV)/.%: pyproject.toml constraints.txt | environment
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	touch $@
