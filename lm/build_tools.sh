#!/usr/bin/env bash
# Build KenLM's lmplz and build_binary from its source package. Needs CMake, a C++ compiler and Boost.
# usage: lm/build_tools.sh FOLDER_ON_THE_PATH
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pip download -q --no-deps --no-binary kenlm -d "$scratch" kenlm==0.3.0
tar -xzf "$scratch"/kenlm-*.tar.gz -C "$scratch" --strip-components 1
cmake -S "$scratch" -B "$scratch/build" -DCMAKE_BUILD_TYPE=Release
cmake --build "$scratch/build" --parallel 2 --target lmplz build_binary
cp "$scratch"/build/bin/{lmplz,build_binary} "$1"
