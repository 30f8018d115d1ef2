#!/usr/bin/env bash
# As common.sh, but first restarts the test in a network of its own, with only loopback.
if [[ ${2:-} != isolated ]]; then
  isolate=(unshare --net)
  ((EUID == 0)) || isolate+=(--map-root-user)
  "${isolate[@]}" true || { echo "Skipped: this user cannot make a network namespace" && exit 77; }
  exec "${isolate[@]}" "$0" "$1" isolated
fi
# shellcheck source=tests/apps/common.sh
source "$(dirname "$0")/common.sh"
ip link set lo up
is_listening() { [[ -n $(ss -Hln "$1" "sport = :$2") ]]; }
