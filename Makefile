# Each target first installs what it needs into .venv. Paths stay relative, so the checkout may be anywhere.

PYTHON ?= python3
RUN := .venv/bin/python -m
PYTEST := $(RUN) pytest --numprocesses auto --maxprocesses 4 --dist loadscope --no-loadscope-reorder

# Named after a checksum of the requirements, so that the install is repeated when they change.
INSTALLED := .venv/installed-$(firstword $(shell cat pyproject.toml constraints.txt | cksum))

.PHONY: lab install quick test lint notebooks catalogues bench

# Study in your own copy of the lessons. JupyterLab options go in ARGS: make lab ARGS=--no-browser
# A translation has a folder of its own: make lab EDITION=zh
EDITION := en
lab: $(INSTALLED)
	$(RUN) svmteach lab $(patsubst %-en,%,my-lessons-$(EDITION)) $(if $(EDITION:en=),--language $(EDITION)) $(ARGS)

install: $(INSTALLED)

# All but the slow files, which tests/conftest.py lists: those with a browser, a kernel, an installer or a long sweep.
quick: $(INSTALLED)
	$(PYTEST) --quick tests

test: $(INSTALLED)
	$(PYTEST) --nbval --nbval-current-env tests notebooks/*.ipynb notebooks/*/*.ipynb

lint: $(INSTALLED)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

# Rebuild notebooks/ from notebooks/source/. For some lessons only: make notebooks ARGS="03 04"
notebooks: $(INSTALLED)
	.venv/bin/python tools/build_notebooks.py $(ARGS)

# Bring each language's messages up to date with the code, and compile them. For a new language: make catalogues ARGS=de
catalogues: $(INSTALLED)
	.venv/bin/python tools/catalogues.py $(ARGS)

bench: $(INSTALLED)
	.venv/bin/python benchmarks/solver.py
	.venv/bin/python benchmarks/live.py

$(INSTALLED):
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	  found=$$("$(PYTHON)" -c 'import sys; print(sys.version.split()[0])' 2> /dev/null); \
	  echo "svmteach needs Python 3.11 or later, but $(PYTHON) is $${found:-missing}." >&2; \
	  echo "Install one, and name it if need be: make $(MAKECMDGOALS) PYTHON=python3.13" >&2; exit 1; }
	"$(PYTHON)" tools/make_venv.py
	@rm -f .venv/installed-*
	@touch $@
