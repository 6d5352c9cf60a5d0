# shellcheck shell=bash
# For the steps to source. Each installs what it needs through these.
set -euo pipefail

CI_TOOLS=${CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/landforge-ci}
# Pinned, since each version formats a little differently.
# shellcheck disable=SC2034 # for the steps
CLANG_TOOLS=(clang-format==19.1.7 clang-tidy==19.1.0.1)

apt_install() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  # Two steps may run at once, and apt would refuse the second.
  mkdir -p "$CI_TOOLS"
  flock "$CI_TOOLS/apt.lock" "${sudo[@]}" apt-get update -qq
  flock "$CI_TOOLS/apt.lock" "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Into one virtual environment, which goes on the PATH.
pip_install() {
  [ -x "$CI_TOOLS/venv/bin/pip" ] || python3 -m venv "$CI_TOOLS/venv" || {
    apt_install python3-venv
    python3 -m venv "$CI_TOOLS/venv"
  }
  PATH=$CI_TOOLS/venv/bin:$PATH
  pip install --quiet --disable-pip-version-check "$@"
}

# A program from conda-forge, unless it is on the PATH already.
conda_install() {
  PATH=$PATH:$CI_TOOLS/$1/bin
  command -v "$1" >/dev/null || micromamba create -y -q -p "$CI_TOOLS/$1" -c conda-forge "$1"
}

# Sets $scratch to a folder that is removed when the step ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}
