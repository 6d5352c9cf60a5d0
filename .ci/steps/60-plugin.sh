#!/usr/bin/env bash
# What `cargo test` leaves out for the Unreal plugin: clang with libc++, the linters, and every platform's Build.cs list.
source .ci/lib.sh
apt_install clang clang-format clang-tidy libc++-dev libc++abi-dev mono-mcs

git ls-files -z 'UnrealPlugin/*.h' 'UnrealPlugin/*.cpp' | xargs -0 clang-format --dry-run --Werror
cargo test --test plugin -- --include-ignored lint:: build_rules::
CXX=clang++ CXXFLAGS=-stdlib=libc++ cargo test --test plugin -- compile:: run::
