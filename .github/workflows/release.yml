name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { os: macos-latest, target: x86_64-apple-darwin, flags: "" }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the toolchain
        run: |
          rustup toolchain install 1.95.0 --profile minimal --target "$TARGET"
          rustup default 1.95.0
          pip install "maturin>=1.9,<2"
      - name: Build the wheel and the binary
        run: |
          maturin build --release --locked --target "$TARGET" --out dist
          suffix=""
          if [ "$RUNNER_OS" = Windows ]; then suffix=.exe; fi
          mkdir unpacked
          python -m zipfile -e dist/*.whl unpacked
          cp unpacked/*.data/scripts/"difftester$suffix" "dist/difftester-$TARGET$suffix"
      - name: Check that the Linux binary is static
        if: runner.os == 'Linux'
        run: file "dist/difftester-$TARGET" | grep -E 'static-pie linked|statically linked'
      - name: Check a sample with the wheel
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          pip install dist/*.whl
          difftester check examples/rocketship/rocketship.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*

  web-kit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/web-kit
      - run: cd target && zip -qr ../difftester-web-kit.zip web-kit
      - uses: actions/upload-artifact@v4
        with:
          name: web-kit
          path: difftester-web-kit.zip

  publish:
    if: github.ref_type == 'tag'
    needs: [build, web-kit]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
