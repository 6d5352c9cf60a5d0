#!/usr/bin/env bash
# Reads and bakes real surveys, where a folder of them lies beside the checkout.
source .ci/lib.sh

folder=${LANDFORGE_DEM:-../shared/dem}
if [ ! -f "$folder/expected.json" ]; then
  echo "skipped: no $folder/expected.json"
  exit 0
fi
LANDFORGE_DEM=$(cd "$folder" && pwd) cargo test --locked --tests -- --ignored heightmap::tests::surveys
