name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # A bundle needs a glibc as new as its builder's, so it is built on an older system than the runner.
    container: python:3.11-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      # The checkout belongs to another user than the container's, and a test installs from it.
      - run: git config --system --add safe.directory '*'
      - name: Run every check
        run: bash .ci/run --no-wine
      - name: Build the bundle
        run: python3 packaging/bootstrap.py bundle
      - uses: actions/upload-artifact@v6
        with:
          name: fracas-linux
          path: dist/fracas-*

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Run the tests that need no X server
        run: env -u CI python packaging/bootstrap.py test
      - name: Build the bundle and the installer
        if: ${{ !cancelled() }}
        run: |
          choco install nsis --yes --no-progress
          python packaging/bootstrap.py installer
      - name: Install, upgrade, use and uninstall it
        if: ${{ !cancelled() }}
        run: .venv/Scripts/python packaging/trial_installer.py dist/fracas-*-setup.exe
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: fracas-windows
          path: dist/fracas-*

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Run the tests that need no X server
        run: env -u CI python packaging/bootstrap.py test
      - name: Build the bundle, and use it
        if: ${{ !cancelled() }}
        run: |
          python packaging/bootstrap.py bundle
          .venv/bin/python packaging/trial.py dist/fracas/Fracas.app/Contents/MacOS/fracas
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: fracas-macos
          path: dist/fracas-*

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft a release, for a maintainer to publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "Fracas ${GITHUB_REF_NAME#v}" --generate-notes
