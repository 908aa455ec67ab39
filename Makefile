# Each target does its own set-up, in .venv. It needs only Python 3.11 or later.
PYTHON ?= python3
FILE ?= data/matrix-example.in
SEEDS ?= 100
BIN := .venv/bin

.PHONY: install graphillion everything solve test test-all lint bench schema

install: .venv/installed

solve: .venv/installed
	@$(BIN)/gridwalk solve "$(FILE)" --show

test: .venv/installed .venv/test.installed
	$(BIN)/pytest -q -n auto --dist worksteal

test-all: .venv/installed .venv/test.installed
	GRIDWALK_SEEDS=$(SEEDS) $(BIN)/pytest -q -n auto --dist worksteal --slow

# Builds Graphillion from source where it has no wheel, which takes a C++ compiler.
graphillion: .venv/count.installed

# All that lint and test need, in one call of pip.
everything: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[count,lint,test]"
	touch .venv/installed .venv/count.installed .venv/lint.installed .venv/test.installed

# mypy names a package after its folder, so it is shown the sources through a link called gridwalk.
lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	links=$$(mktemp -d) && trap 'rm -r "$$links"' EXIT && ln -s "$(CURDIR)" "$$links/gridwalk" && cd "$$links" && \
	"$(CURDIR)/$(BIN)/mypy" --config-file gridwalk/pyproject.toml --cache-dir "$(CURDIR)/.mypy_cache" gridwalk/*.py \
	$(addprefix gridwalk/,commands judge models puzzle questions reading showing solver bench examples)

bench: .venv/count.installed .venv/bench.installed
	$(BIN)/python bench/run.py $(PARTS)

schema: .venv/installed
	$(BIN)/python -c "import json; from gridwalk.reading.puzzle_file import schema; \
	print(json.dumps(schema(), indent=2))" > data/puzzle.schema.json

$(BIN)/python:
	@$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "installing Gridwalk into .venv" >&2
	@$(BIN)/python -m pip install --quiet --editable . >&2
	@$(BIN)/python -m pip install --quiet --only-binary graphillion --editable ".[count]" >/dev/null 2>&1 || \
	echo "Graphillion has no wheel here, so 'gridwalk count' is slow on wide boards; 'make graphillion' compiles it" >&2
	@touch $@

.PRECIOUS: .venv/%.installed
.venv/%.installed: pyproject.toml | $(BIN)/python
	@echo "installing Gridwalk with the extra '$*' into .venv" >&2
	@$(BIN)/python -m pip install --quiet --editable ".[$*]" >&2
	@touch $@
