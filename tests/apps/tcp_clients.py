#!/usr/bin/python3
"""trackjson ! tcpserversink, with clients that join late, stall and vanish."""

import json
import socket
import struct
import subprocess
import sys
import unittest
from pathlib import Path

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gio, Gst  # noqa: E402

PATIENCE = 60  # seconds
SERVER = "trackjson ! tcpserversink name=server host=127.0.0.1 port=0 buffers-max=60 sync=false"


def shrink_send_buffer(_server: Gst.Element, client: Gio.Socket) -> None:
    """So that a stalled client's queue fills soon."""
    client.set_option(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(("127.0.0.1", port))
        self.lines = self.socket.makefile("rb")

    def next_frame(self) -> int:
        return int(json.loads(self.lines.readline())["frame"])

    def vanish(self) -> None:
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.lines.close()
        self.socket.close()


class Serving(unittest.TestCase):
    def play(self, start: str) -> int:
        self.pipeline = Gst.parse_launch(f"{start} ! {SERVER}")
        self.server = self.pipeline.get_by_name("server")
        self.addCleanup(self.pipeline.set_state, Gst.State.NULL)
        self.pipeline.set_state(Gst.State.PLAYING)
        return int(self.server.props.current_port)

    def join(self, port: int) -> Client:
        before = self.server.props.num_handles
        client = Client(port)
        self.addCleanup(client.socket.close)
        self.addCleanup(client.lines.close)
        for _ in range(PATIENCE * 100):
            if self.server.props.num_handles > before:
                return client
            self.assertIsNone(
                self.pipeline.get_bus().timed_pop_filtered(10**7, Gst.MessageType.ERROR)
            )
        self.fail("the server did not accept a client")

    def feed(self) -> None:
        frame = Gst.Buffer.new_wrapped(bytes(16 * 16))
        self.pipeline.get_by_name("camera").emit("push-buffer", frame)

    def test_each_line_arrives_before_the_next_frame_whatever_other_clients_do(self) -> None:
        caps = "video/x-raw,format=GRAY8,width=16,height=16"
        port = self.play(f"appsrc name=camera is-live=true format=time caps={caps} ! framediffseg")
        self.server.connect("client-added", shrink_send_buffer)
        steady, leaver, _stalled = self.join(port), self.join(port), self.join(port)
        late = None
        for frame in range(1000):
            if frame == 10:
                late = self.join(port)
            if frame == 20:
                leaver.vanish()
            self.feed()
            self.assertEqual(steady.next_frame(), frame)
            if late is not None:
                self.assertEqual(late.next_frame(), frame)
        self.assertEqual(self.server.props.num_handles, 2, "the stalled client's queue grows on")

    def test_the_example_client_follows_a_live_tracker(self) -> None:
        port = self.play(
            "tracktestsrc is-live=true ! video/x-raw,width=320,height=240 ! handtracker"
        )
        example = Path(__file__).parents[2] / "pipelines" / "tcp_client.py"
        with subprocess.Popen(
            [sys.executable, example, str(port)], stdout=subprocess.PIPE
        ) as client:
            assert client.stdout is not None
            line = client.stdout.readline()
            client.terminate()
        self.assertRegex(line, rb"^\d+: hand \d+ at \d")


if __name__ == "__main__":
    Gst.init([])
    unittest.main()
