#!/usr/bin/env bash
# Builds a small world in parts on local Dask workers, one of which is killed.
source .ci/lib.sh
pip_install distributed

python tests/build/test_dask.py target/release/landforge
