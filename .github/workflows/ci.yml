name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian has Chromium as a package. Ubuntu has it only as a snap.
    container:
      image: python:3.11-bookworm
      # Tests check that killed workers are gone, so something must reap them.
      options: --init
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
