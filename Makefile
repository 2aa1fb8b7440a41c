PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

.PHONY: build test test-slow lint verify bench limits seeds pairs figures compare messages browser picture diagrams ocr mutate rehearse windows

build: $(READY)
	@$(BIN)/coursepack build

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

test-slow: $(READY)
	$(BIN)/pytest -n auto --dist worksteal -m slow

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Optional: lets batch and the marking page read diagrams that are pictures.
ocr: $(READY)
	$(BIN)/coursepack ocr

# The slower proofs. docs/staff/architecture.md says what each shows.
verify: $(READY)
	$(BIN)/coursepack verify

bench limits seeds pairs figures compare messages: $(READY)
	$(BIN)/python -m tools.$@

browser: build
	$(BIN)/python -m tools.browser

picture: ocr build
	$(BIN)/python -m tools.picture
	$(BIN)/python -m tools.picture_check
	$(BIN)/python -m tools.picture_marking

diagrams: ocr
	$(BIN)/python -m tools.diagrams

mutate: $(READY)
	$(BIN)/pip install --quiet --requirement tools/requirements-mutate.txt --constraint requirements.txt
	$(BIN)/python -m tools.mutate

windows: $(READY)
	$(BIN)/python -m tools.windows

rehearse: $(READY)
	tools/rehearse.sh $(BIN)/python

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("coursepack needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@echo "Installing the pinned packages into .venv..."
	@$(BIN)/pip install --quiet --requirement requirements.txt
	@$(BIN)/pip install --quiet --no-deps --editable .
	@$(BIN)/python -m compileall -q autograder coursepack
	@touch $@
