name: Release

# Started by hand, it builds and tests the installers and releases nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, since a bundle needs the C library that it was built on, or a later one.
          - { runner: ubuntu-24.04, system: linux }
          - { runner: windows-2022, system: windows }
          - { runner: macos-15, system: macos }
          - { runner: macos-15-intel, system: macos }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      SIGNING: ${{ matrix.system == 'macos' && secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        shell: bash
        run: python -c 'import os, seedesk; assert os.environ["GITHUB_REF_NAME"] == "v" + seedesk.__version__'
      - name: Install NSIS
        if: matrix.system == 'windows'
        run: choco install nsis --yes --no-progress
      - name: Fetch the last release's installer, to try the upgrade from it
        if: matrix.system == 'windows'
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if gh release download --pattern '*-setup.exe' --output earlier-setup.exe; then
            echo "BUILD_OPTIONS=--upgrade-from=earlier-setup.exe" >>"$GITHUB_ENV"
          fi
      - name: Unlock the signing certificate
        if: env.SIGNING == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$PASSWORD" "$keychain"
          security set-keychain-settings -lut 7200 "$keychain"
          security unlock-keychain -p "$PASSWORD" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -P "$PASSWORD" -k "$keychain" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$PASSWORD" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          rm "$RUNNER_TEMP/certificate.p12"
      - name: Build, and self-test what was built
        env:
          SEEDESK_SIGNING_IDENTITY: ${{ env.SIGNING == 'true' && secrets.SEEDESK_SIGNING_IDENTITY || '' }}
          SEEDESK_APPLE_ID: ${{ env.SIGNING == 'true' && secrets.SEEDESK_APPLE_ID || '' }}
          SEEDESK_APPLE_TEAM: ${{ env.SIGNING == 'true' && secrets.SEEDESK_APPLE_TEAM || '' }}
          SEEDESK_APPLE_PASSWORD: ${{ env.SIGNING == 'true' && secrets.SEEDESK_APPLE_PASSWORD || '' }}
        run: python build_scripts/build_${{ matrix.system }}.py ${{ env.BUILD_OPTIONS }}
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ matrix.runner }}
          path: dist/*
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: screenshot-${{ matrix.runner }}
          path: build/self-test-*.png

  release:
    if: github.ref_type == 'tag'
    needs: [tests, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          merge-multiple: true
      - name: Attach the downloads and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum Seedesk-* >SHA256SUMS.txt
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --title "Seedesk ${GITHUB_REF_NAME#v}"
          gh release upload "$GITHUB_REF_NAME" --clobber Seedesk-* SHA256SUMS.txt
