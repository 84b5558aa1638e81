PYTHON ?= python3
VENV ?= .venv
# Test processes. They often wait for others, so even two cores have use for three.
JOBS ?= 3
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)
# The tests start hundreds of processes, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

GENERATE = $(BIN)/python -m grpc_tools.protoc \
	--python_out=$(1) --grpc_python_out=$(1) --mypy_out=quiet:$(1) --mypy_grpc_out=quiet:$(1)
PROTOC = $(GENERATE) -I proto proto/arena/v1/*.proto && $(GENERATE) -I . arena/sandbox/proto/*.proto

.PHONY: up test test-slow platforms bench faults check format proto translations pictures

up: $(VENV)/installed ## Run the whole platform; pass options in ARGS="--port 8080"
	exec $(BIN)/arena up $(ARGS)

test: $(VENV)/installed-dev ## Run the tests; pass options in ARGS="-k cassino"
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadfile -m "not slow" $(ARGS)

test-slow: $(VENV)/installed-dev ## Run the tests that make test leaves out
	$(BIN)/pytest --numprocesses $(JOBS) --dist loadfile -m slow $(ARGS)

platforms: $(VENV)/installed-dev ## Try Windows under Wine, Firefox, WebKit, spawned slots and the upgrade
	$(BIN)/pytest tests/platforms $(ARGS)

bench: $(VENV)/installed-dev ## Measure speed and memory; pick groups with ARGS="pages refit"
	$(BIN)/python -m benchmarks.speed $(ARGS)

faults: $(VENV)/installed-dev ## Play a league while killing and freezing its services
	$(BIN)/python -m benchmarks.faults $(ARGS)

check: $(VENV)/installed-dev ## Lint, check types and layers, and fail on a broken protocol or stale code
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/windows --package arena
	$(BIN)/mypy examples/*.py examples/*/src/* starters/game/src/*
	$(BIN)/lint-imports
	$(BIN)/buf lint
	$(BIN)/buf format --diff --exit-code
	for kept in tests/releases/*/protocol.binpb; do $(BIN)/buf breaking --against $$kept || exit 1; done
	rm -rf build/proto && mkdir -p build/proto
	$(call PROTOC,build/proto)
	for code in arena/v1 arena/sandbox/proto; do \
		diff -r -x __init__.py -x __pycache__ -x '*.proto' build/proto/$$code $$code \
		|| { echo "$$code is stale: run make proto"; exit 1; }; done

format: $(VENV)/installed-dev
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/buf format --write

proto: $(VENV)/installed-dev ## Regenerate arena/v1 and the runner's messages
	$(call PROTOC,.)

translations: $(VENV)/installed-dev ## Update and compile the French catalogue; needs gettext
	cd webui && $(BIN)/django-admin makemessages --settings webui.settings --locale fr \
		--no-location --no-obsolete
	cd webui && $(BIN)/django-admin compilemessages --settings webui.settings --locale fr

pictures: $(VENV)/installed-dev ## Take the README's pictures again; needs Chromium
	$(BIN)/python docs/pictures/make.py

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ $(VENV)/installed
