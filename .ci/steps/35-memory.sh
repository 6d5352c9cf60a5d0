#!/usr/bin/env bash
# The C++ callers under the address and leak sanitizers. They watch every allocation, copy and free of the archive,
# though not its plain loads and stores; docs/c-api.md has the slower valgrind command that sees those too.
source .ci/lib.sh

CXXFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all" LANDFORGE_ROUNDS=1000 LANDFORGE_BUILT=$PWD/target/release \
  cargo test --locked --test library -- on_many_threads bad_arguments views_agree
