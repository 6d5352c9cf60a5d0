#!/usr/bin/env bash
# Runs the two examples of docs/billboards.md.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

awk '/^```/ { inside = ($0 == "```c"); next } inside' docs/billboards.md >"$scratch/icon.c"
cc -std=c11 -Wall -Werror -Iinclude "$scratch/icon.c" target/release/liblandforge.a -lpthread -lm -ldl -o "$scratch/icon"
printed=$("$scratch/icon")
if ! grep -qF -- "; // $printed" "$scratch/icon.c"; then
    echo "The C example printed '$printed', which is not what its comment says." >&2
    exit 1
fi

cargo run --quiet --example orbit -- "$scratch/orbit.png"
test -s "$scratch/orbit.png"
