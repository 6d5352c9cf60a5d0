#!/usr/bin/env bash
# This machine's archive beside another Rust archive.
source .ci/lib.sh

tools/check-platforms x86_64-unknown-linux-gnu
