#!/usr/bin/python3
"""Follows the hands that another process tracks. It needs nothing but Python.

Server: gst-launch-1.0 tracktestsrc is-live=true ! handtracker ! trackjson \\
          ! tcpserversink host=127.0.0.1 port=4953 buffers-max=60 sync=false
Usage:  tcp_client.py [PORT]
"""

import json
import socket
import sys


def main(port: str = "4953") -> None:
    with socket.create_connection(("127.0.0.1", int(port))) as server:
        for line in server.makefile("rb"):
            frame = json.loads(line)
            for hand in frame.get("hands", []):
                print(f"{frame['frame']}: hand {hand['id']} at {hand['x']} {hand['y']}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
