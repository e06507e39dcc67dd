# The README's two commands, on x86-64 and natively on Arm. actionlint has checked this file, but it
# has not yet run on GitHub.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        system: ["debian:12", "debian:13"]
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/demo
      - run: build/host/bin/tarsier selftest
      - run: scripts/get-test-data
      # With CI set a skipped suite fails, and Debian does not package the data of every suite.
      - run: env -u CI scripts/test
