#!/bin/sh
# Makes the built-in openings anew from a trained network:
#
#     scripts/make_openings.sh MODEL.safetensors
#
# Every match that uses them changes, and so do the ratings of a training run.
set -eu

model=${1:?usage: scripts/make_openings.sh MODEL.safetensors}
arena=$(dirname "$0")/../crates/arena

# Held in a variable, so that a failure leaves the old list in place.
openings=$(cargo run --release --manifest-path "$arena/Cargo.toml" --example openings -- "$model")
printf '# Balanced openings, made by scripts/make_openings.sh.\n%s\n' "$openings" \
    > "$arena/src/openings.txt"
