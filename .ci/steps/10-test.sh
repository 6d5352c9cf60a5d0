#!/usr/bin/env bash
# The README's test command. It leaves the release archive and command in target/release for the later steps.
source .ci/lib.sh

cargo test --locked --no-fail-fast
