#!/usr/bin/env bash
# Compiles the atlas's shader, and uses atlas.html in Chromium.
source .ci/lib.sh
apt_install glslang-tools chromium
pip_install playwright numpy pillow

glslangValidator -D -V -S frag -e main --spirv-val -IUnrealPlugin/Landforge/Shaders/Public \
  tests/atlas/shader.hlsl -o target/atlas-shader.spv
python tests/atlas/test_page.py target/release/landforge
