#!/usr/bin/env bash
# The README's test command, and the C and C++ programs again with the release archive. That and the release command
# stay in target/release for the later steps.
source .ci/lib.sh

cargo build --locked --release
cargo test --locked --no-fail-fast
LANDFORGE_BUILT=$PWD/target/release cargo test --locked --test library -- callers same_bits
