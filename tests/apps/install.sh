#!/usr/bin/env bash
# Installs under another prefix than the build's, and uses that tree. Usage: install.sh BUILD_DIR
# shellcheck source=tests/apps/common.sh
source "$(dirname "$0")/common.sh"
meson install -C "$build" --no-rebuild --quiet --destdir "$scratch/staged"
mv "$(dirname "$(find staged -type d -name bin)")" moved
"$root/tests/apps/use_installed.sh" "$scratch/moved" "$root/pipelines" "$toys"
