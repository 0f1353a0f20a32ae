#!/usr/bin/env bash
# make-blend.sh BIN: how clmend 0.1.0 made the files of blend.cl. It writes to the working folder.
# A stored file never changes: a new version of a format gets new files beside the old.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
PATH=$(realpath "$1"):$here/../tools:$PATH
[[ -e blend.cl ]] || cp "$here/files/blend.cl" .
set -o noclobber

with-driver rusticl clmend profile >rusticl-1.json
for target in no-images no-image3d; do
  clmend rewrite blend.cl --target $target -- -DBIAS=8 >blend-1.$target.cl
done
clmend bundle blend.cl --target cl1.2,no-image3d,clover -o blend-1.clmend -- -DBIAS=8

# Mesa's binaries hold SPIR-V, which suits any processor. PoCL's suit only one.
with-driver rusticl clmend run -- save-binary build blend.cl -DBIAS=8 >blend-1.spare.bin
with-driver rusticl clmend run --target no-image3d -- \
  save-binary link blend.cl -DBIAS=8 >blend-1.linked.bin
with-driver clover clmend run -- save-binary build blend.cl -DBIAS=8 >blend-1.lowered.bin
