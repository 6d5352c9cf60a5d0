#!/usr/bin/env bash
# The usual linter of each language. The plugin's sources have a step of their own.
source .ci/lib.sh

cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- -D warnings

apt_install shellcheck
pip_install clang-format==19.1.7 clang-tidy==19.1.0.1 ruff mypy numpy pillow
shellcheck -x .ci/run .ci/lib.sh .ci/steps/*.sh tools/cross
ruff check tools
ruff format --check tools
mypy tools

clang-format --dry-run --Werror include/*.hpp sdk/example/*.c* tests/library/callers/* tests/frozen/*.c
clang-tidy --quiet sdk/example/bake.c -- -Iinclude
clang-tidy --quiet sdk/example/bake.cpp -- -Iinclude -std=c++17

conda_install actionlint
actionlint .github/workflows/*.yml
