#!/usr/bin/env bash
# compare.sh BIN DRIVER SEED COUNT [FLAG...]: runs generated kernels through clmend, against the
# interpreter. Flags of `run` take the place of forced gathering.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
kernels=$(mktemp -d)
trap 'rm -rf "$kernels"' EXIT
python3 -B "$here/generate.py" "$kernels" --seed "$3" --count "$4"
flags=("${@:5}")
((${#flags[@]})) || flags=(--enable gather-work-items)
# Oclgrind takes the wrong branch of a switch that its optimiser has narrowed.
OCLGRIND_BUILD_OPTIONS=-cl-opt-disable "$here/../tools/with-driver" "$2" \
  "$1/clmend" run "${flags[@]}" -- "$1/run-kernel" "$kernels"
