#!/usr/bin/env bash
# Fills dist/ for `npm pack`: the C API as WebAssembly, the built-in model and the licences.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/rust-for

wasm=wasm32-unknown-unknown
rust_for 1.96.0 $wasm >&2
# WebAssembly cannot choose its instructions at run time, and the search is far slower without these.
RUSTFLAGS="-C target-feature=+simd128" cargo rustc --locked -p outflank-ffi --no-default-features \
    --crate-type cdylib --profile embedded --target $wasm --target-dir "${CARGO_TARGET_DIR:=target}"

mkdir -p js/dist
cp "$CARGO_TARGET_DIR/$wasm/embedded/outflank_ffi.wasm" js/dist/outflank.wasm
cp crates/infer/builtin-1.safetensors js/dist/builtin.safetensors
cp LICENSE-APACHE LICENSE-MIT js/dist
