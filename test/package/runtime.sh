#!/usr/bin/env bash
# The installed runtime is small, and brings nothing else into the program that links it.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

install_and_move
runtime=$prefix/lib/libclmend.so

size=$(stat -L -c %s "$runtime")
((size < 3000000)) || fail "the stripped runtime has $size bytes"

succeeds readelf -d "$runtime"
saw 'soname: \[libclmend\.so\.0\]'
never_saw 'RPATH|RUNPATH'
grep NEEDED output >needed
finds_nothing -vE '\[(libc|libm|libdl|libpthread|librt|ld-linux[^.]*)\.so\.[0-9]+\]' needed

nm -D --defined-only --without-symbol-versions "$runtime" | awk '$2 != "A" { print $3 }' >exported
finds_nothing -vE '^(cl[A-Z]|clmend_)' exported
for name in clBuildProgram clGetLayerInfo clInitLayerWithProperties \
  $(grep -A1 '^CLMEND_API' "$prefix/include/clmend/clmend.h" | grep -oP 'clmend_\w+(?=\()'); do
  grep -qx "$name" exported || fail "$name is not exported"
done
