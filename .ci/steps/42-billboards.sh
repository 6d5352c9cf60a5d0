#!/usr/bin/env bash
# Draws the picture of docs/billboards.md.
source .ci/lib.sh
make_scratch

cargo run --locked --quiet --example orbit -- "$scratch/orbit.png" tests/frozen/world.lfw
test -s "$scratch/orbit.png"
