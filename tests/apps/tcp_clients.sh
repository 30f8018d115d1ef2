#!/usr/bin/env bash
# Usage: tcp_clients.sh BUILD_DIR
# shellcheck source=tests/apps/common.sh
source "$(dirname "$0")/common.sh"
"${PYTHON:-/usr/bin/python3}" "$root/tests/apps/tcp_clients.py"
