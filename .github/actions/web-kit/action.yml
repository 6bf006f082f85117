name: Build the web kit
description: Installs what scripts/build-web needs on Ubuntu, and runs it.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 20
    - shell: bash
      run: |
        sudo apt-get update -q
        sudo apt-get install -qy clang llvm binaryen
        rustup toolchain install 1.95.0 --profile minimal --component rust-src
        rustup default 1.95.0
        scripts/build-web
