name: conform

on:
  push:
    branches: [main]
    paths: [docs/**, claims/**, probes/**, conform/**, action.yml, .github/**]
  pull_request:
    paths: [docs/**, claims/**, probes/**, conform/**, action.yml, .github/**]

permissions:
  contents: read

concurrency:
  group: conform-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: Check the bundled suites
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./ # zizmor: ignore[self-repository] actionlint rejects the newer syntax
