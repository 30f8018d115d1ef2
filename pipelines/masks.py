#!/usr/bin/python3
"""Reads results and a mask from each buffer, with stock PyGObject.

Usage: masks.py ['trackcamsrc ! handtracker']
"""

import json
import sys

import gi
import numpy as np
import numpy.typing as npt

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402


def array_of(mask: Gst.Structure) -> npt.NDArray[np.uint8]:
    pixels = np.frombuffer(mask.get_value("pixels").get_data(), np.uint8)
    return pixels.reshape(mask.get_value("height"), mask.get_value("width"))


def show(sink: Gst.Element) -> Gst.FlowReturn:
    sample = sink.emit("pull-sample")
    buffer = sample.get_buffer()  # in a pad probe: info.get_buffer()
    meta = buffer.get_custom_meta("TangibleResultsMeta")
    if meta is not None:
        results = meta.get_structure().get_value("results")
        for hand in json.loads(results.props.json).get("hands", []):
            print(f"hand {hand['id']} at {hand['x']} {hand['y']}")
        skin = results.props.skin
        if skin is not None:
            print(f"skin covers {(array_of(skin) > 0).mean():.1%}")
    return Gst.FlowReturn.OK


def main(start: str = "tracktestsrc num-buffers=30 ! handtracker") -> None:
    Gst.init([])
    pipeline = Gst.parse_launch(f"{start} ! appsink name=sink emit-signals=true sync=false")
    pipeline.get_by_name("sink").connect("new-sample", show)
    pipeline.set_state(Gst.State.PLAYING)
    ends = Gst.MessageType.EOS | Gst.MessageType.ERROR
    end = None
    while end is None:  # short waits let Ctrl-C through
        end = pipeline.get_bus().timed_pop_filtered(Gst.SECOND // 10, ends)
    pipeline.set_state(Gst.State.NULL)
    if end.type == Gst.MessageType.ERROR:
        sys.exit(end.parse_error()[0].message)


if __name__ == "__main__":
    main(*sys.argv[1:])
