# Each target sets up what it needs in .venv and node_modules. `make run` needs no node.
PYTHON ?= python3
HOST ?= 0.0.0.0
PORT ?= 8000

BIN = .venv/bin
NODE_BIN = node_modules/.bin
NODE_TOOLS = node_modules/.package-lock.json
# Many containers turn bytecode off, and then every worker and server that the tests start compiles the app again.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --dist worksteal
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: run test test-slow lint bench pocket reader

run: .venv/has-app
	@$(BIN)/scorekeeper serve --host "$(HOST)" --port "$(PORT)"

# The static site of the pocket edition, in dist/pocket. Its downloads are kept in build/.
pocket: | $(BIN)/pip
	@$(BIN)/python -m scorekeeper.pocket.making

# Trains the camera's card reader. It needs the packages in training/debian-packages.txt.
# It takes about an hour on one core that has bfloat16 instructions, and over ten hours on one that has none.
reader: .venv/has-training
	$(BIN)/python -m training build/reader static/camera/weights.bin

test: .venv/has-test $(NODE_TOOLS)
	$(if $(TESTS),,node --test tests/scripts/*.test.js)
	$(PYTEST) -m "not slow" $(TESTS)

# Kills, crowds, proxies, several copies, clean installs, WebKit and Firefox, the pocket edition, sweeps, more seeds, and the longer browser tests.
test-slow: .venv/has-test $(NODE_TOOLS)
	$(PYTEST) -m slow $(TESTS)

lint: .venv/has-lint $(NODE_TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc --project tsconfig.json
	$(NODE_BIN)/tsc --project tsconfig.worker.json

# Every script runs, even after one that misses its target. Those named _*.py are helpers.
bench: .venv/has-bench .venv/has-test $(NODE_TOOLS)
	@status=0; for script in bench/[!_]*.py; do echo; echo "== $$script"; $(BIN)/python $$script || status=1; done; exit $$status

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or later. Name one with PYTHON=.")'
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing. This takes a minute, the first time only."
	@$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) ".[$*]"
	@touch $@ .venv/has-app

# The scripts' checkers, and the copies of htmx and TensorFlow.js with which browser tests answer for the CDN.
$(NODE_TOOLS): package.json package-lock.json
	@command -v npm >/dev/null || { echo "This needs Node.js 18 or later, with npm (on Debian: apt-get install npm)."; exit 1; }
	npm install --no-save --no-audit --no-fund
	@touch $@
