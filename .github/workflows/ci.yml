name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: tools/test

  # The tests of the product need Linux's tools. These two run the unit tests and the test scripts.
  others:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    env:
      RUST_MIN_STACK: 8388608
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked --lib
      - run: cargo run --locked -- test test-programs

  # The oldest system that is offered, so that the packages run on it and on later ones.
  packages:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: tools/release packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: packages
