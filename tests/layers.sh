#!/usr/bin/env bash
# Includes point one way: from gst to lib, and within each from the later layers to the earlier.
set -euo pipefail
cd "$(dirname "$0")/.."
faults=0

# forbid PATTERN FOLDER...
forbid() {
  if grep -rnE "^#include [<\"]($1)/" "${@:2}"; then faults=1; fi
}

# layers ROOT LAYER...: a folder may include only those of earlier layers, and itself.
layers() {
  local root=$1 layer later folder others
  shift
  for layer; do
    shift
    for folder in $layer; do
      read -ra later <<<"$layer $*"
      others=$(printf '%s\n' "${later[@]}" | grep -vx "$folder" | paste -sd '|' || true)
      [[ -z $others ]] || forbid "$others" "$root/$folder"
    done
  done
}

layers lib core geometry 'image learn' 'chain detect draw scene' train mesh 'hands objects' interaction 'report trackers'
layers gst api common 'output overlay source stages' tool
forbid 'gst|api|common|output|overlay|source|stages|tool' lib
# Only what draws them or makes them up knows the trackers' own types.
forbid 'hands|objects|interaction' gst/{api,common,output,stages,plugin.cpp}
((faults == 0)) || { echo "These includes point the wrong way" && exit 1; }
