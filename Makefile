# Each target does its own set-up, in .venv. It needs only Python 3.11 or later.
PYTHON ?= python3
FILE ?= data/matrix-example.in
BIN := .venv/bin

.PHONY: install solve test lint bench schema

install: .venv/count.installed

solve: .venv/count.installed
	@$(BIN)/gridwalk solve "$(FILE)" --show

test: .venv/count.installed .venv/test.installed
	$(BIN)/pytest -q -n auto

# mypy names a package after its folder, so it is shown the sources through a link called gridwalk.
lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	links=$$(mktemp -d) && trap 'rm -r "$$links"' EXIT && ln -s "$(CURDIR)" "$$links/gridwalk" && cd "$$links" && \
	"$(CURDIR)/$(BIN)/mypy" --config-file gridwalk/pyproject.toml --cache-dir "$(CURDIR)/.mypy_cache" gridwalk/*.py \
	$(addprefix gridwalk/,commands formats judge models solver bench examples)

bench: .venv/count.installed .venv/bench.installed
	$(BIN)/python bench/run.py $(PARTS)

schema: .venv/count.installed
	$(BIN)/python -c "import json; from gridwalk.formats.puzzle_file import schema; \
	print(json.dumps(schema(), indent=2))" > data/puzzle.schema.json

$(BIN)/python:
	@$(PYTHON) -m venv .venv

.PRECIOUS: .venv/%.installed
.venv/%.installed: pyproject.toml | $(BIN)/python
	@echo "installing Gridwalk with the extra '$*' into .venv" >&2
	@$(BIN)/python -m pip install --quiet --editable ".[$*]" >&2
	@touch $@
