#!/usr/bin/env bash
# clmend_add_kernels rewrites what has changed, and nothing else.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

install_and_move
cp -r "$project/test/package/library" "my source"
kernels="$work/my source/kernels"
cp "$project/targets/cl1.1.json" "$kernels/board.json"

# rewrites NAME...: a build succeeds, and rewrites just these kernels.
rewrites() {
  succeeds cmake --build "my build"
  local rewritten
  rewritten=$(sed -n 's/.*Rewriting \(.*\)\.cl$/\1/p' output | sort | xargs)
  [[ $rewritten == "$*" ]] || fail "rewrote '$rewritten', not '$*'"
}

answers() {
  succeeds on pocl "my build/host" "${@:2}"
  saw "^$1 $"
}

succeeds configure "my source" "my build" -G "$2" -DBUILD_SHARED_LIBS="$3"
rewrites first second-one third
answers 'cl1.1: 20 board: 7'

# The project names the loader first, twice, and yet its OpenCL calls go to clmend.
succeeds on pocl env LD_DEBUG=bindings LD_DEBUG_OUTPUT=bindings "my build/host"
succeeds grep -hE "binding file [^[]*(host|libanswers.so) .*\`clCreateKernel'" bindings.*
saw 'libclmend\.so'
never_saw libOpenCL

rewrites
never_saw 'Building|Linking'
succeeds cmake "my build"
rewrites
never_saw 'Building|Linking'

echo '#define BASE 100' >"$kernels/include/base.h"
rewrites first
answers 'cl1.1: 200 board: 7'

succeeds cmake "my build" -DFACTOR=3
rewrites first
answers 'cl1.1: 300 board: 7'

echo >>"$kernels/board.json"
rewrites second-one third

touch "$prefix/bin/clmend"
rewrites first second-one third
rewrites

# A bad kernel stops every build until it is mended.
echo '#define BASE unheard_of' >"$kernels/include/base.h"
for _ in 1 2; do
  fails cmake --build "my build"
  saw "my source/kernels/first\.cl:3:50: error: .*unheard_of"
done
echo '#define BASE 1' >"$kernels/include/base.h"
rewrites first
answers 'cl1.1: 3 board: 7'

# DESTINATION installs files and embeds nothing. ENABLE took the kernel's double away.
succeeds cmake --install "my build" --prefix product
succeeds ls product/share/kernels
saw '^third.board.cl third.cl1.1.cl third.clmend $'
answers '(cl1.1|board): 9' product/share/kernels/third.clmend
succeeds cat product/share/kernels/third.board.cl
saw 'float half_of_it'
succeeds nm "my build/host"
never_saw third_cl

succeeds cmake "my build" "-DSECOND_CHOICES=DISABLE;strip-access-qualifiers"
fails cmake --build "my build"
saw 'second-one\.cl:1:[0-9]+: error: '
