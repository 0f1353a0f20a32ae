#!/usr/bin/env bash
# compare.sh BIN DRIVER SEED COUNT [FLAG...]: runs generated kernels through clmend, with any flags
# of `run`, against the interpreter.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
kernels=$(mktemp -d)
trap 'rm -rf "$kernels"' EXIT
python3 -B "$here/generate.py" "$kernels" --seed "$3" --count "$4"
# Oclgrind takes the wrong branch of a switch that its optimiser has narrowed.
OCLGRIND_BUILD_OPTIONS=-cl-opt-disable "$here/../tools/with-driver" "$2" \
  "$1/clmend" run --enable gather-work-items "${@:5}" -- "$1/run-kernel" "$kernels"
