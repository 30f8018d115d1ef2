#!/usr/bin/python3
"""Prints the mean and 99th percentile of the CPU ms a frame that a Python program spends.

Usage: from_python.py SOURCE TRACKER. That is on the tracker, and on reading its results.
"""

import json
import statistics
import sys
import time

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402


def main(source: str, tracker: str) -> None:
    Gst.init([])
    pipeline = Gst.parse_launch(f"{source} ! {tracker} name=tracker ! fakesink")
    times: list[float] = []

    def begin(_pad: Gst.Pad, _info: Gst.PadProbeInfo) -> Gst.PadProbeReturn:
        times.append(-time.thread_time())
        return Gst.PadProbeReturn.OK

    def read(_pad: Gst.Pad, info: Gst.PadProbeInfo) -> Gst.PadProbeReturn:
        meta = info.get_buffer().get_custom_meta("TangibleResultsMeta")
        json.loads(meta.get_structure().get_value("results").props.json)
        times[-1] += time.thread_time()
        return Gst.PadProbeReturn.OK

    for pad, probe in (("sink", begin), ("src", read)):
        element = pipeline.get_by_name("tracker")
        element.get_static_pad(pad).add_probe(Gst.PadProbeType.BUFFER, probe)
    pipeline.set_state(Gst.State.PLAYING)
    ends = Gst.MessageType.EOS | Gst.MessageType.ERROR
    end = pipeline.get_bus().timed_pop_filtered(Gst.CLOCK_TIME_NONE, ends)
    pipeline.set_state(Gst.State.NULL)
    if end.type == Gst.MessageType.ERROR:
        sys.exit(end.parse_error()[0].message)
    slowest = statistics.quantiles(times, n=100)[-1]
    print(f"{1000 * statistics.mean(times):.2f} ({1000 * slowest:.1f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
