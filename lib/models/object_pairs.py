"""Reads pictures and views of made-up objects from write-pairs, and varies them."""

import argparse
import math
import queue
import random
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

import torch
from object_networks import PICTURE_CHANNELS, VIEW_CHANNELS
from torch import Tensor

CELL_SIDE = 8
RIGHT_WITHOUT_FLOW = 2
SIDES = {"descriptor": (95, 65), "flow": (73, 73), "mined": (73, 73)}  # of a picture and a view


@dataclass
class Batch:
    picture: Tensor
    view: Tensor
    cover: Tensor
    visible: Tensor
    drawn: Tensor
    seen: Tensor
    roll: Tensor
    is_match: Tensor

    def joined(self, other: "Batch") -> "Batch":
        return Batch(*map(torch.cat, zip(vars(self).values(), vars(other).values(), strict=True)))

    def mirror(self, axis: int) -> None:
        """Along x for 0, and along y for 1."""
        self.picture, self.view = self.picture.flip(2 - axis), self.view.flip(2 - axis)
        self.view[..., 4 + axis] = self.view[..., 7] - self.view[..., 4 + axis].minimum(
            self.view[..., 7]
        )
        self.cover, self.visible, self.drawn, self.seen = (
            values.flip(2 - axis) for values in (self.cover, self.visible, self.drawn, self.seen)
        )
        self.drawn[..., axis] = self.view.shape[1] - self.drawn[..., axis]
        self.seen[..., axis] = self.picture.shape[1] - self.seen[..., axis]
        self.roll = -self.roll

    def transpose(self) -> None:
        for name in ("picture", "view", "cover", "visible", "drawn", "seen"):
            setattr(self, name, getattr(self, name).transpose(1, 2).contiguous())
        self.view[..., 4:6] = self.view[..., 4:6].flip(-1)
        self.drawn, self.seen, self.roll = self.drawn.flip(-1), self.seen.flip(-1), -self.roll

    def vary(self) -> "Batch":
        for axis in range(2):
            if random.random() < 0.5:
                self.mirror(axis)
        if random.random() < 0.5:
            self.transpose()
        if random.random() < 0.3:
            shift = random.randint(1, 2)
            for image in (self.picture, self.view):
                image[..., :3] = image[..., :3].roll(shift, -1)
        colours = self.picture[..., :3].float()
        spread = torch.randn_like(colours[:, :1, :1])
        tint = 0.03 * torch.randn_like(spread) * (self.picture[:, :1, :1, 3:] == 0)
        colours *= (0.1 * spread[..., :1] + tint).exp()
        colours += spread[..., 1:2] * torch.randn_like(colours[..., :1])
        self.picture[..., :3] = colours.clamp(0, 255).round()
        return self


class Pairs:
    """The latest pairs. Making one costs more than learning from it, so each is used many times."""

    CHUNK = 16

    def __init__(self, kind: str, writers: int, options: argparse.Namespace) -> None:
        picture, view = SIDES[kind]
        grid = view // CELL_SIDE + 1
        self.fields = [
            (torch.float32, (grid, grid, 6)),
            (torch.float32, (2,)),
            (torch.uint8, (picture, picture, PICTURE_CHANNELS)),
            (torch.uint8, (view, view, VIEW_CHANNELS)),
        ]
        self.sizes = [kind.itemsize * math.prod(shape) for kind, shape in self.fields]
        self.chunks = torch.empty(
            options.kept // self.CHUNK,
            self.CHUNK * sum(self.sizes),
            dtype=torch.uint8,
            device=options.device,
        )
        self.count = 0
        self.drawn = 0
        self.most_uses = 100 if self.chunks.is_cuda else 10
        self.arrived: queue.Queue[Tensor] = queue.Queue(256 if self.chunks.is_cuda else 4)
        for writer in range(writers):
            seed = options.seed * 1000 + list(SIDES).index(kind) * 100 + writer
            command = [options.writer, kind, str(seed), *options.photos]
            threading.Thread(target=self.listen, args=[command], daemon=True).start()

    def listen(self, command: list[str]) -> None:
        output = subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20).stdout
        assert output
        while len(data := output.read(self.chunks.shape[1])) == self.chunks.shape[1]:
            chunk = torch.frombuffer(bytearray(data), dtype=torch.uint8)
            self.arrived.put(chunk.pin_memory() if self.chunks.is_cuda else chunk)

    def gather(self, least: int) -> None:
        """Waits until there have been that many pairs. Beside a GPU the writers have cores of their
        own, so it takes all that has arrived."""
        while self.count < least or (self.chunks.is_cuda and not self.arrived.empty()):
            place = self.count // self.CHUNK % len(self.chunks)
            self.chunks[place].copy_(self.arrived.get(timeout=600), non_blocking=True)
            self.count += self.CHUNK

    def batch(self, size: int) -> Batch:
        self.drawn += size
        self.gather(max(size, self.drawn // self.most_uses))
        records = self.chunks.view(-1, sum(self.sizes))[: self.count]
        chosen = records[torch.randint(len(records), [size], device=records.device)]
        cells, labels, picture, view = (
            part.contiguous().view(kind).view(size, *shape)
            for part, (kind, shape) in zip(chosen.split(self.sizes, 1), self.fields, strict=True)
        )
        cover, visible = cells[..., 0], cells[..., 1]
        return Batch(picture, view, cover, visible, cells[..., 2:4], cells[..., 4:], *labels.T)


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="of the checkpoints")
    parser.add_argument("writer", help="the write-pairs program")
    parser.add_argument("photos", nargs="+", help="folders of photos")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kept", type=int, default=16000, help="pairs; each takes 70 kB")
    parser.add_argument("--device", default="cpu")
