#!/usr/bin/env bash
# Reads the exports with GDAL, OpenEXR and the Khronos glTF validator.
source .ci/lib.sh
command -v npm >/dev/null || apt_install npm
pip_install numpy pillow rasterio OpenEXR
npm install --silent --no-audit --no-fund --prefix "$CI_TOOLS/npm" gltf-validator

NODE_PATH=$CI_TOOLS/npm/node_modules python tests/export/test_readers.py target/release/landforge
