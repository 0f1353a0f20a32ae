#!/usr/bin/env bash
# A mistake in a project's use of the package stops CMake with a message that names it.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/common.sh"

install_and_move
mkdir -p source/other
touch source/{main.c,k.cl,other/k.cl,cl1.2.json}

# refuses CMAKE_CODE MESSAGE
refuses() {
  cat >source/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(mistakes C)
find_package(clmend REQUIRED)
add_executable(host main.c)
$1
END
  fails configure source build
  saw "$2"
}

refuses 'clmend_add_kernels(hots SOURCES k.cl)' "'hots' is not a target"
refuses 'clmend_add_kernels(clmend::clmend SOURCES k.cl)' 'is not compiled by this project'
refuses 'clmend_add_kernels(host k.cl)' "unexpected argument 'k.cl'"
refuses 'clmend_add_kernels(host TARGETS pocl)' 'no SOURCES'
refuses 'clmend_add_kernels(host SOURCES k.cl DESTINATION)' 'DESTINATION needs a value'
refuses 'clmend_add_kernels(host SOURCES lost.cl)' "no file '.*/source/lost.cl'"
refuses 'clmend_add_kernels(host SOURCES k.cl TARGETS lost.json)' "no file '.*/source/lost.json'"
refuses 'clmend_add_kernels(host SOURCES k.cl TARGETS cl1.2 cl1.2.json)' "TARGETS are named 'cl1.2'"
refuses 'clmend_add_kernels(host SOURCES k.cl other/k.cl)' "two sources of 'host' are named 'k'"
refuses 'clmend_add_kernels(host SOURCES k.cl)
clmend_add_kernels(host SOURCES other/k.cl)' "two sources of 'host' are named 'k'"
refuses 'find_package(clmend 99 REQUIRED)' 'compatible with requested version "99"'
