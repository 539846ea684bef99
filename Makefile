# Everything here needs only Python 3.11+ and make. See docs/running.md.

RECENT = -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do $$p $(RECENT) && echo $$p && break; done)
BIN = .venv/bin
UV = $(BIN)/uv --system-certs
INSTALL = $(UV) pip install --python $(BIN)/python --compile-bytecode
LOCK = $(UV) pip compile --quiet --universal --python-version 3.11 --custom-compile-command 'make lock'
UI = $(BIN)/python -m atlas.launcher.ui
OPENAPI = $(BIN)/atlas spectacular --format openapi-json
# Loading the settings makes keys, and some commands a database: checks get a home of their own.
SCRATCH_HOME = export ATLAS_HOME="$$(mktemp -d)" DATABASE_URL= REDIS_URL=; trap 'rm -rf "$$ATLAS_HOME"' EXIT

.PHONY: install install-dev run test lint types bench chaos evals reference lock browser
.NOTPARALLEL:
unexport PYTHONDONTWRITEBYTECODE

install: .venv/.project
	@$(BIN)/python -m atlas.launcher.ui build

install-dev: .venv/.development install

run: install
	@exec $(BIN)/atlas up $(if $(PORT),--port $(PORT))

test: browser
	$(BIN)/pytest --numprocesses=4 --dist=loadfile --no-loadscope-reorder $(ARGS)

bench: browser
	$(BIN)/python -m tests.benchmarks $(ARGS)

evals: install-dev
	$(BIN)/python -m tests.evals $(ARGS)

chaos: install-dev
	$(BIN)/python -m tests.chaos $(ARGS)

browser: install-dev
	@$(BIN)/python -m tests.support.programs

lint: install-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(SCRATCH_HOME); $(BIN)/mypy && $(BIN)/atlas makemigrations --check --dry-run
	$(SCRATCH_HOME); $(BIN)/atlas reference docs/reference.md --check
	$(UI) lint typecheck
	$(SCRATCH_HOME); $(OPENAPI) | $(UI) types:check || { echo 'Run `make types`, and commit the result.'; exit 1; }

types: install
	$(SCRATCH_HOME); $(OPENAPI) | $(UI) types

reference: install
	$(SCRATCH_HOME); $(BIN)/atlas reference docs/reference.md

lock: $(BIN)/uv
	$(LOCK) $(ARGS) pyproject.toml --output-file requirements.txt
	$(LOCK) $(ARGS) --group dev --constraints requirements.txt --output-file requirements-dev.txt

$(BIN)/uv:
	$(if $(PYTHON),,$(error Atlas needs Python 3.11 or newer. Install it, or name it: make PYTHON=/path/to/python))
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check $$(grep '^uv==' requirements-dev.txt)

.venv/.requirements: requirements.txt | $(BIN)/uv
	$(INSTALL) --requirements requirements.txt
	@touch $@

.venv/.project: pyproject.toml .venv/.requirements
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/.development: requirements-dev.txt .venv/.requirements
	$(INSTALL) --requirements requirements-dev.txt
	@touch $@
