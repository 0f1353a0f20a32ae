#!/usr/bin/env bash
# pkg-config's flags build the link-in example, which fails with the loader alone.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

install_and_move
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
example=$project/examples/link-in/main.c

succeeds "$prefix/bin/clmend" --version
saw "\b$(pkg-config --modversion clmend)\b"

# xargs undoes pkg-config's quoting of the space, as make's shell would.
pkg-config --cflags --libs clmend |
  xargs "$CC" "$example" -DCL_TARGET_OPENCL_VERSION=110 -include clmend/clmend.h -o adapted
"$CC" "$example" -o plain -lOpenCL
for driver in pocl clover; do
  fails on $driver ./plain
  saw 'access qualifier can only be used'
  succeeds on $driver env LD_LIBRARY_PATH="$prefix/lib" ./adapted
  saw '\b0 of 64 values are wrong'
done
