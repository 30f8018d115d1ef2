#!/usr/bin/env bash
# Includes point one way: from gst to the trackers, and from those to the common code.
set -euo pipefail
cd "$(dirname "$0")/.."
faults=0

# forbid PATTERN FOLDER...
forbid() {
  if grep -rnE "^#include [<\"]($1)/" "${@:2}"; then faults=1; fi
}

forbid 'gst|common|output|tool|api' lib
forbid 'objects|interaction' lib/hands
forbid 'hands|interaction' lib/objects
for folder in lib/*/; do
  [[ $folder =~ lib/(hands|objects|interaction)/ ]] || forbid 'hands|objects|interaction' "$folder"
done
((faults == 0)) || { echo "These includes point the wrong way" && exit 1; }
