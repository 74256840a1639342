name: Release

# Started by hand, it builds and tries everything, and publishes nothing.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  desktop:
    strategy:
      matrix:
        include:
          # These images are AlmaLinux 8, so what starts in them starts on RHEL 8: glibc 2.28.
          - { os: ubuntu-24.04, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { os: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      # The crates' licence files are links.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - if: matrix.container
        run: echo /opt/python/cp311-cp311/bin >>"$GITHUB_PATH"
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v7
        with: { python-version: "3.11" }
      - run: python -m pip install 'maturin>=1.17,<2'
      - run: .ci/release dist
      - uses: actions/upload-artifact@v7
        with: { name: "${{ matrix.os }}", path: dist, if-no-files-found: error }

  # No runner can start these, so the C example is only linked against them.
  mobile:
    strategy:
      matrix:
        include:
          - os: ubuntu-24.04
            target: aarch64-linux-android
            cc: $ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android21-clang
          - os: macos-latest
            target: aarch64-apple-ios
            cc: xcrun --sdk iphoneos clang -target arm64-apple-ios13.0
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      IPHONEOS_DEPLOYMENT_TARGET: "13.0"
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
        with: { targets: "${{ matrix.target }}" }
      - run: |
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER="${{ matrix.cc }}"
          cargo build --locked --profile embedded -p outflank-ffi --target "$TARGET"
          mkdir files dist
          cp target/"$TARGET"/embedded/liboutflank_ffi.[as]* crates/ffi/{include,examples}/* LICENSE-* files
          ${{ matrix.cc }} files/play.c files/liboutflank_ffi.a -lm -o play
          tar -czf "dist/outflank-ffi-$TARGET.tar.gz" -C files .
      - uses: actions/upload-artifact@v7
        with: { name: "${{ matrix.target }}", path: dist, if-no-files-found: error }

  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
        with: { targets: wasm32-unknown-unknown }
      - uses: actions/setup-python@v7
        with: { python-version: "3.11" }
      - name: The tag is the version
        if: github.event_name == 'push'
        run: test "v$(cargo pkgid -p outflank | sed 's/.*@//')" = "$GITHUB_REF_NAME"
      - name: The sdist
        run: |
          pip install 'maturin>=1.17,<2'
          maturin sdist --manifest-path python/Cargo.toml --out dist
          pip install dist/*.tar.gz
          outflank train smoke --games 64 --run "$RUNNER_TEMP/run"
      - name: The npm package
        run: |
          npm pack ./js --pack-destination dist
          mkdir "$RUNNER_TEMP/app" && cd "$RUNNER_TEMP/app"
          npm install "$GITHUB_WORKSPACE"/dist/*.tgz
          node --input-type=module --eval 'import { Game, Player } from "outflank";
            console.log(await (await Player.builtin()).choose(new Game(), 10));'
      - uses: actions/upload-artifact@v7
        with: { name: packages, path: dist, if-no-files-found: error }

  publish:
    if: github.event_name == 'push'
    needs: [desktop, mobile, packages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
