# On a tag, attaches the downloads to a release, and publishes the page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, system: linux }
          - { runner: macos-latest, system: macos, only: life }
          - { runner: windows-latest, system: windows, only: life }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - if: matrix.system == 'linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes llvm zip
          rustup target add wasm32-unknown-unknown thumbv6m-none-eabi thumbv7em-none-eabihf riscv32imc-unknown-none-elf
          cargo install --locked espup
          espup install --targets esp32,esp32s2,esp32s3 --export-file "$RUNNER_TEMP/esp.sh"
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - run: |
          # shellcheck source=/dev/null
          if [ -f "$RUNNER_TEMP/esp.sh" ]; then . "$RUNNER_TEMP/esp.sh"; fi
          bash .ci/dist ${{ matrix.only }}
      # An archive keeps the command executable, and gives each system's its own name.
      - working-directory: dist
        run: |
          if [ -f life.exe ]; then
            7z a life-windows.zip life.exe && rm life.exe
          else
            tar -czf life-${{ matrix.system }}.tar.gz life && rm life
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - run: mkdir site && cp dist/life.html site/index.html && cp dist/life.html dist/EmbeddedLife.zip site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/deploy-pages@v4
