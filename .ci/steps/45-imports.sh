#!/usr/bin/env bash
# Imports a small file of each awkward kind, and holds the landscape against the land that is in the file.
source .ci/lib.sh

pip_install -r tools/requirements.txt
python tools/check_imports.py target/release/landforge tests/heightmaps
