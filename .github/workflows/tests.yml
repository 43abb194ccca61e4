name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Everything, as .ci/run has it. The runner's own Chrome serves the browser tests.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - run: make lint test

  # The quick tests, the commands that a learner types, and every lesson. The rest need make or Chromium on the PATH.
  others:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash # which expands the * on Windows too
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - run: python -m pytest --numprocesses auto --dist loadscope --quick tests
      - run: python -m pytest tests/cli/test_lab.py
        if: ${{ !cancelled() }}
      - run: python -m pytest --numprocesses auto --dist loadscope --nbval --nbval-current-env notebooks/*.ipynb notebooks/*/*.ipynb
        if: ${{ !cancelled() }}
