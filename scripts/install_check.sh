#!/usr/bin/env bash
# Tries the last commit as a new user would, outside the checkout:
#
#     scripts/install_check.sh [readme] [git] [packages]
#
#   readme    the README's two commands, in a fresh clone
#   git       cargo install --git
#   packages  cargo install, from the archives of cargo package
#
# Without an argument it does all three, which builds burn twice. Each program that it installs must
# train, evaluate, export and play. Set CARGO_TARGET_DIR to keep the builds.
set -euo pipefail

checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target}
git clone --quiet "file://$checkout" "$scratch/clone"

try_installed() (
    PATH=$scratch/$1/bin:$PATH
    cd "$scratch/$1"
    outflank train smoke
    outflank eval runs/smoke,sims=50 --vs greedy --games 20
    outflank export runs/smoke --out model.onnx
    outflank export runs/smoke --out model.safetensors
    outflank report runs/smoke --out report.html
    printf 'f5\nquit\n' | outflank play model.safetensors --level 3
    printf 'genmove black\n' | outflank gtp model.safetensors | grep -i '^= [a-h][1-8]'
)

from_readme() {
    cd "$scratch/clone"
    grep -E '^cargo (run|test) ' README.md >"$scratch/commands"
    bash -ex "$scratch/commands"
}

from_git() {
    cd "$scratch"
    cargo install --locked --git "file://$scratch/clone" outflank --root "$scratch/git"
    try_installed git
}

from_packages() {
    cd "$scratch/clone"
    # Installing them is the verification.
    cargo package --workspace --locked --no-verify --target-dir "$scratch/packaging"
    mkdir "$scratch/sources"
    cd "$scratch/sources"
    for archive in "$scratch"/packaging/package/*.crate; do
        tar -xzf "$archive"
    done
    # The libraries stand in for those of a registry.
    patches=()
    for folder in outflank-[a-z]*; do
        patches+=(--config "patch.crates-io.${folder%-*}.path='$PWD/$folder'")
    done
    cargo install "${patches[@]}" --path outflank-[0-9]* --root "$scratch/packages"
    try_installed packages
}

(($#)) || set -- readme git packages
for part; do
    printf '\n== %s (at %d s)\n' "$part" "$SECONDS"
    case $part in
    readme | git | packages) "from_$part" ;;
    *) echo "error: $part is none of readme, git and packages" >&2 && exit 2 ;;
    esac
done
printf '\n== Done (at %d s)\n' "$SECONDS"
