# Each target makes .venv and installs what it needs: on first use, and after the pins change.
# To choose a Python: make run PYTHON=/path/to/python3.12
# To leave numba out, as happens by itself on Alpine and 32-bit systems: make run NUMBA=no

BIN := .venv/bin
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for it in python3 python3.13 python3.12 python3.11 python3.14 python3.15 python; do \
	$$it $(IS_NEW_ENOUGH) 2>/dev/null && echo $$it && break; done)
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CAN_HAVE_NUMBA := -c 'import platform, sys; \
	sys.exit(sys.maxsize < 2**32 or sys.platform == "linux" and platform.libc_ver()[0] != "glibc")'
NUMBA ?= $(shell $(BIN)/python $(CAN_HAVE_NUMBA) && echo yes || echo no)

.PHONY: help run demo doctor test lint wheel-test browser-test screenshot bench chaos
.PHONY: constraints wheels words
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s%s\n", $$1, $$2 }' Makefile

run: .venv/.has-bot ## Run the bot
	@if [ ! -e .env ] && [ -z "$$DISCORD_TOKEN" ]; then \
		(umask 077 && cp .env.example .env) && echo "Made .env for your settings."; \
	fi
	@exec $(BIN)/hearts run

demo: .venv/.has-demo ## Play in a browser, with no Discord token
	@exec $(BIN)/hearts demo

doctor: .venv/.has-bot ## Check the settings, the database and the token
	@$(BIN)/hearts doctor

test: lint ## Check style, types and imports, then run the tests
	$(BIN)/python -m pytest -n auto --maxprocesses 4

lint: .venv/.has-test ## Check style, types and imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-test: | .venv/.made ## Build the wheel and use it outside the checkout
	.ci/try-wheel

browser-test: .venv/.has-test .venv/.has-browser ## Play the demo in Chromium
	$(BIN)/python -m pytest -m browser

screenshot: .venv/.has-browser ## Retake the README's pictures
	$(BIN)/python -m tests.browser.screenshot

bench: .venv/.has-test ## Measure load, a large database, erasing, waiting, drawing and challenges
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.large_database
	$(BIN)/python -m benchmarks.erasing
	$(BIN)/python -m benchmarks.waiting
	$(BIN)/python -m benchmarks.busy_neighbour
	$(BIN)/python -m benchmarks.drawing
	$(BIN)/python -m benchmarks.challenges

chaos: .venv/.has-test ## Play through failed requests, kill -9 and power cuts, then at random
	$(BIN)/python -m benchmarks.chaos
	$(BIN)/python -m benchmarks.random_play

words: .venv/.has-test ## Update the catalogues with the messages in the source
	$(BIN)/python -m scripts.extract_words

constraints: | .venv/.made ## Pin pyproject.toml's dependencies; UPGRADE=1 moves all to the newest
	$(PIP_INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --extra demo --extra test --extra browser \
		--universal --python-version 3.11 --no-header --no-annotate --quiet \
		$(if $(UPGRADE),--upgrade) --output-file constraints.txt

wheels: | .venv/.made ## Check that the pins are wheels on every supported system and Python
	$(PIP_INSTALL) uv
	$(BIN)/python -m scripts.check_wheels demo

# "bot" is the project with no extra. The tests need numba.
.venv/.has-%: pyproject.toml constraints.txt | .venv/.made
	@echo "Installing into .venv, which can take a minute or two."
	$(if $(filter no-bot no-demo,$(NUMBA)-$*), \
		$(BIN)/python -m scripts.install_without_numba --editable $(if $(filter demo,$*),--demo), \
		$(PIP_INSTALL) --constraint constraints.txt --editable '.$(if $(filter bot,$*),,[$*])')
	@touch $@

.venv/.made:
	@$(or $(PYTHON),false) $(IS_NEW_ENOUGH) 2>/dev/null || { \
		echo "Hearts needs Python 3.11 or newer. Found: $$($(or $(PYTHON),python3) -V 2>&1)"; \
		echo "Install a newer one, or name it: make $(MAKECMDGOALS) PYTHON=/path/to/python3.12"; \
		exit 1; } >&2
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
		echo "$(PYTHON) cannot make a virtual environment: its venv module is missing."; \
		echo "On Debian or Ubuntu: sudo apt install $(notdir $(PYTHON))-venv"; \
		exit 1; } >&2
	$(PYTHON) -m venv .venv
	@touch $@
