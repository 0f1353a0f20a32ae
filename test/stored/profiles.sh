#!/usr/bin/env bash
# profiles.sh BIN: takes each stored profile as the target of `run` and of `rewrite`, on PoCL.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
PATH=$(realpath "$1"):$here/../tools:$PATH
files=$here/files
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# launch PROFILE TEST SOURCE
launch() {
  TEST_SOURCE=$3 with-driver pocl clmend run --target "$files/$1" -- \
    stored-tests --gtest_filter="Profile.$2" | tee "$work/log"
  grep -q 'PASSED  ] 1 test' "$work/log"
}

# Clover's has no working images, and is OpenCL C 1.1.
launch profile-1.json WithoutImages "$files/blend.cl"
clmend rewrite --target "$files/profile-1.json" "$files/blend.cl" -o "$work/out.cl" -- -DBIAS=8 2>&1 |
  tee "$work/log"
grep -qF '[lower-images]' "$work/log"
grep -qF '[drop-storage-classes]' "$work/log"
launch profile-1.json WithoutImages "$work/out.cl"

# Rusticl's has images and no doubles, so this source needs nothing.
launch rusticl-1.json WithImages "$files/blend.cl"
clmend rewrite --target "$files/rusticl-1.json" "$files/blend.cl" -- -DBIAS=8 | cmp - "$files/blend.cl"
