#!/usr/bin/env bash
# The README's test command. The release archive and command stay in target/release for the later steps.
source .ci/lib.sh

cargo build --locked --release
cargo test --locked --no-fail-fast
