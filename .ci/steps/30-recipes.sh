#!/usr/bin/env bash
# More recipes from the schema's whole range than `cargo test` has time for.
source .ci/lib.sh

LANDFORGE_SEEDS=12..28 cargo test --locked --test library any_recipe
