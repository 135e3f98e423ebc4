name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, windows-2022, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Every check, and the Linux bundle
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: The tests
        if: runner.os != 'Linux'
        env:
          QT_QPA_FONTDIR: C:\Windows\Fonts # with no screen, Qt finds no font on Windows by itself
        run: python build_scripts/run.py test -q
