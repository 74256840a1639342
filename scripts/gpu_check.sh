#!/usr/bin/env bash
# Checks the code for GPUs, which the default build leaves out:
#
#     scripts/gpu_check.sh [compile] [wgpu] [cuda]
#
#   compile  lints it with both features, which needs no GPU
#   wgpu     runs its tests on a GPU, or on Debian's mesa-vulkan-drivers and libvulkan1
#   cuda     runs its tests on an NVIDIA GPU
#
# Without an argument it does the first two. It builds without optimising, in a folder of its own.
set -euo pipefail
cd "$(dirname "$0")/.."

cache=${OUTFLANK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/outflank}
export CARGO_TARGET_DIR=$cache/gpu CARGO_PROFILE_DEV_DEBUG=0

(($#)) || set -- compile wgpu
for part; do
    case $part in
    compile)
        # With DOCS_RS, the build scripts do not download the LLVM that only linking needs.
        DOCS_RS=1 cargo clippy --locked -p outflank-net --all-targets --features cuda,wgpu \
            -- -D warnings
        ;;
    wgpu | cuda)
        cargo test --locked --workspace --features "outflank/$part" --test twins --test resnet \
            -- --ignored "$part"
        ;;
    *) echo "error: $part is none of compile, wgpu and cuda" >&2 && exit 2 ;;
    esac
done
