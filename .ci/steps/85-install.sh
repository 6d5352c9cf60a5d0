#!/usr/bin/env bash
# Installs the command outside the checkout, from git and from the packaged crates, and bakes with each.
source .ci/lib.sh
make_scratch
repository=$PWD
# Optimising would only cost minutes.
install=(cargo install --quiet --debug --target-dir "$repository/target" --config profile.dev.debug=false
  --config=profile.dev.package.landforge-{atlas,export,flow,grid,land,model,runtime,water}.opt-level=0)

cargo package --quiet --workspace --allow-dirty --no-verify
cd "$scratch"
"${install[@]}" --locked --root from-git --git "file://$repository" landforge-cli

patches=()
for crate in "$repository"/target/package/landforge*.crate; do
  tar xzf "$crate"
  folder=$(basename "$crate" .crate)
  patches+=(--config "patch.crates-io.${folder%-*}.path='$scratch/$folder'")
done
"${install[@]}" "${patches[@]}" --root from-crates --path landforge-cli-*/

for root in from-git from-crates; do
  "$root/bin/landforge" bake --size 64x8 --quiet --out "$root/out" >/dev/null
  test -s "$root/out/height.png"
done
