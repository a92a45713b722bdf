name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-24.04
    container: debian:${{ matrix.release }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        release: [12, 13] # the committed figures hold for Debian 12's compilers
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git make ca-certificates
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$PWD"
      - run: make test

  # Not in a container: Ubuntu's Chromium is a snap, and the runner has Chrome and its driver.
  ubuntu:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: make test
