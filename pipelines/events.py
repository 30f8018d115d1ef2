#!/usr/bin/python3
"""Prints the events on the bus: entering, leaving, gestures and pointing.

Usage: events.py ['trackcamsrc ! handtracker post-messages=true']
"""

import sys

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GLib, Gst  # noqa: E402

DETAILS = ("id", "label", "gesture", "swipe", "held_by", "pointer", "target")


def show(_bus: Gst.Bus, message: Gst.Message) -> None:
    if message.has_name("tangible-event"):
        event = message.get_structure()
        seconds = event.get_value("stream-time") / Gst.SECOND
        details = [f"{name}={event.get_value(name)}" for name in DETAILS if event.has_field(name)]
        print(f"{seconds:.2f}", event.get_value("kind"), event.get_value("event"), *details)


def main(start: str = "tracktestsrc num-buffers=30 ! handtracker post-messages=true") -> None:
    Gst.init([])
    pipeline = Gst.parse_launch(f"{start} ! fakesink")
    loop = GLib.MainLoop()
    bus = pipeline.get_bus()
    bus.add_signal_watch()
    bus.connect("message::element", show)
    bus.connect("message::eos", lambda *_: loop.quit())
    bus.connect("message::error", lambda _, error: sys.exit(error.parse_error()[0].message))
    pipeline.set_state(Gst.State.PLAYING)
    loop.run()
    pipeline.set_state(Gst.State.NULL)


if __name__ == "__main__":
    main(*sys.argv[1:])
