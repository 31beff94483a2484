name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Run every check
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Run the tests that need no X server
        if: runner.os != 'Linux'
        run: env -u CI python packaging/bootstrap.py test
      - name: Build the bundle
        if: ${{ !cancelled() }}
        run: python packaging/bootstrap.py bundle
      - name: Try the bundle's command line
        if: ${{ !cancelled() }}
        run: |
          case "$RUNNER_OS" in
            Windows) fracas=dist/fracas/fracas-cli.exe ;;
            macOS) fracas=dist/fracas/Fracas.app/Contents/MacOS/fracas ;;
            *) fracas=dist/fracas/fracas ;;
          esac
          "$fracas" new trial.fracas --rules qags
          "$fracas" "do" trial.fracas < resources/examples/qags.txt
          "$fracas" forecast trial.fracas --fights 200
          "$fracas" export trial.fracas trial.pdf
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: fracas-${{ runner.os }}
          path: dist/fracas-*
