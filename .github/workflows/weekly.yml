name: conform weekly

on:
  schedule:
    - cron: "23 5 * * 1" # off the hour, when schedules are least often dropped
  workflow_dispatch:

permissions: {}

concurrency:
  group: conform-weekly

jobs:
  check:
    name: Check the newest releases
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] actionlint rejects the newer syntax
        with:
          latest: true
          # Not js-yaml: the README of its newest release no longer describes any option.
          paths: |
            claims/beeai-ts.yaml
            claims/beeai-py.yaml
            claims/networkx.yaml
            claims/picomatch.yaml
            claims/tabulate.yaml

  publish:
    name: Publish what changed
    needs: check
    if: always() # a check that died is reported too
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: github-pages
    permissions:
      contents: read
      actions: read # last week's baseline
      issues: write # the tracking issue
      pages: write # the page, if the variable CONFORM_PAGES is true
      id-token: write # the same
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./weekly # zizmor: ignore[self-repository] actionlint rejects the newer syntax
        with:
          pages: ${{ vars.CONFORM_PAGES == 'true' }}
