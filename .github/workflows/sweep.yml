# Sweeps full.yaml in shards, merges them and publishes the report on GitHub Pages.
name: sweep

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: sweep

jobs:
  shard:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git make ca-certificates
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$PWD"
      - run: make setup-bench
      - run: .venv/bin/fourqbench run full --shard ${{ matrix.shard }}/4 --out shard
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard

  publish:
    needs: shard
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          path: shards
      - run: |
          python3 -m venv .venv
          .venv/bin/pip install -c ci/constraints.txt .
          .venv/bin/fourqbench report shards/* --merge site --out site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
