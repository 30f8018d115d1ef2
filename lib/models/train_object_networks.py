#!/usr/bin/python3
"""Trains the networks that find and align any object. See docs/models.md."""

import argparse
import math
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

CELL_SIDE = 8
MINED_SIZE = 12
RIGHT_WITHOUT_FLOW = 2
# A descriptor is this many complex numbers for each harmonic, from 0 on. Rolling the picture by an
# angle turns each by its harmonic times that angle.
HARMONICS = torch.repeat_interleave(torch.arange(7), torch.tensor([8, 8, 6, 4, 3, 2, 1]))
PICTURE_CHANNELS = 4
VIEW_CHANNELS = 8

Layers = list[tuple[int, int, int]]  # kernel, stride, channels
PICTURE_LAYERS = [
    (3, 2, 16),
    (3, 2, 32),
    (3, 1, 48),
    (3, 2, 96),
    (3, 1, 128),
    (1, 1, 192),
    (1, 1, 64),
]
VIEW_LAYERS = [(3, 2, 16), (3, 2, 32), (3, 1, 32), (3, 2, 64), (3, 1, 96), (1, 1, 192), (1, 1, 64)]
DETAIL_PICTURE_LAYERS = [(3, 2, 16), (3, 1, 16), (3, 2, 48), (3, 1, 48), (1, 1, 48)]
DETAIL_VIEW_LAYERS = [(3, 2, 16), (3, 2, 48), (3, 1, 48), (1, 1, 48), (1, 1, 48)]
FLOW_LAYERS = [(3, 2, 64), (3, 1, 96), (1, 1, 96), (1, 1, 16)]
# Details lie 4 pixels apart. Each of a view's is compared with the picture's within REACH.
DETAIL_STEP = 4
REACH = 3
WINDOW = 2 * REACH + 1
COMPARED_CHANNELS = 32
CONTEXT_CHANNELS = 16
FLOW_CHANNELS = WINDOW * WINDOW + 3 + 2 * CONTEXT_CHANNELS


def picture_centring() -> tuple[Tensor, Tensor]:
    """The affine map from input bytes to values about 0."""
    matrix = torch.diag(torch.tensor([4.0, 4, 4, 1]))
    matrix[:3, :3] += 4 * (torch.eye(3) - 1 / 3)
    return matrix / 255, torch.tensor([-1.6, -1.6, -1.6, 0])


def view_centring() -> tuple[Tensor, Tensor]:
    matrix = torch.diag(torch.tensor([4.0, 4, 4, 1, 4, 4, 6, 2]))
    matrix[:3, 3] = -1.8
    matrix[4:7, 7] = torch.tensor([-2.0, -2, -3])
    return matrix / 255, torch.zeros(VIEW_CHANNELS)


def flow_centring() -> tuple[Tensor, Tensor]:
    gains = torch.tensor([6.0] * WINDOW * WINDOW + [2] * (FLOW_CHANNELS - WINDOW * WINDOW))
    return torch.diag(gains) / 255, torch.zeros(FLOW_CHANNELS)


class Network(nn.Module):  # type: ignore[misc]
    """Convolutions with a ReLU between them, over bytes whose channels come last."""

    def __init__(
        self, layers: Layers, centring: tuple[Tensor, Tensor], padded: bool = True
    ) -> None:
        super().__init__()
        self.layers = layers
        self.padded = padded
        self.matrix, self.offset = centring
        self.weights = nn.ParameterList()
        self.biases = nn.ParameterList()
        inputs = len(self.offset)
        for kernel, _, channels in layers:
            fan_in = kernel * kernel * inputs
            self.weights.append(torch.randn(channels, fan_in) * math.sqrt(2 / fan_in))
            self.biases.append(torch.zeros(channels))
            inputs = channels
        self.weights[-1].data *= 0.2

    def kernel(self, index: int) -> Tensor:
        side, _, channels = self.layers[index]
        return self.weights[index].view(channels, side, side, -1)

    def activations(self, pixels: Tensor) -> Iterator[Tensor]:
        values = F.pad(pixels, (0, 0, 1, 1, 1, 1)) if self.padded else pixels
        # Bytes about 0 lose less to bfloat16's rounding of the weights.
        zero = 128 if pixels.dtype == torch.uint8 else 0
        values = values.to(torch.bfloat16).permute(0, 3, 1, 2).sub_(zero)
        for index, (side, stride, _) in enumerate(self.layers):
            kernel, bias = self.kernel(index), self.biases[index]
            if index == 0:
                bias = bias + (kernel @ (self.offset + zero * self.matrix.sum(1))).sum((1, 2))
                kernel = kernel @ self.matrix
            padding = side // 2 if self.padded and index > 0 else 0
            values = F.conv2d(
                values, kernel.permute(0, 3, 1, 2).bfloat16(), bias.bfloat16(), stride, padding
            )
            if index + 1 < len(self.layers):
                values = values.relu_()
            yield values

    def forward(self, pixels: Tensor) -> Tensor:
        """By sample, row, column and channel."""
        *_, last = self.activations(pixels)
        return last.permute(0, 2, 3, 1)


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


class Pairs:
    """The latest pairs from write-pairs. Making one costs more than learning from it, so each is
    used several times."""

    CAPACITY = 12000

    def __init__(self, command: list[str], picture_side: int, view_side: int) -> None:
        grid = view_side // CELL_SIDE + 1
        record = np.dtype(
            [
                ("cells", "f4", (grid, grid, 6)),
                ("roll", "f4"),
                ("is_match", "f4"),
                ("picture", "u1", (picture_side, picture_side, PICTURE_CHANNELS)),
                ("view", "u1", (view_side, view_side, VIEW_CHANNELS)),
            ]
        )
        self.writer = subprocess.Popen(command, stdout=subprocess.PIPE)
        self.records = np.zeros(self.CAPACITY, record)
        self.count = 0
        self.random = np.random.default_rng(0)
        self.read(400)

    def read(self, count: int) -> None:
        assert self.writer.stdout
        for _ in range(count):
            data = self.writer.stdout.read(self.records.itemsize)
            self.records[self.count % self.CAPACITY] = np.frombuffer(data, self.records.dtype)[0]
            self.count += 1

    def batch(self, size: int, uses: int = 12) -> Batch:
        self.read(size // uses)
        chosen = self.random.choice(min(self.count, self.CAPACITY), size, replace=False)
        cells, roll, is_match, picture, view = (
            torch.from_numpy(self.records[name][chosen]) for name in self.records.dtype.names or ()
        )
        batch = Batch(
            picture,
            view,
            cells[..., 0],
            cells[..., 1],
            cells[..., 2:4],
            cells[..., 4:],
            roll,
            is_match,
        )
        for axis in range(2):
            if self.random.random() < 0.5:
                batch.mirror(axis)
        return batch


def rolled(descriptors: Tensor, angles: Tensor) -> Tensor:
    """A descriptor has all its real parts, and then all its imaginary ones."""
    turns = angles[..., None] * HARMONICS
    real, imaginary = descriptors.chunk(2, -1)
    cosine, sine = turns.cos(), turns.sin()
    return torch.cat([real * cosine - imaginary * sine, real * sine + imaginary * cosine], -1)


def descriptor_loss(networks: nn.ModuleDict, batch: Batch) -> tuple[Tensor, dict[str, float]]:
    """Each cell of a view must pick its cell among all pictures', and the other way round. Their
    product then is the log of how much likelier than chance they are together."""
    keys = networks["picture"](batch.picture).flatten(1, 2)
    anchors = networks["view"](batch.view).flatten(1, 2).float()
    size, key_count, _ = keys.shape
    side = math.isqrt(key_count)
    first_centre = (batch.picture.shape[1] - (side - 1) * CELL_SIDE) / 2
    place = ((batch.seen - first_centre) / CELL_SIDE).flatten(1, 2)
    nearest = place.round().long()
    usable = (batch.cover > 0.15) & (batch.visible > 0.6)
    usable = usable.flatten(1) & ((nearest >= 0) & (nearest < side)).all(-1)
    sample, cell = usable.nonzero()[torch.randperm(int(usable.sum()))[: 18 * size]].unbind(1)
    anchors, place, nearest = anchors[sample, cell], place[sample, cell], nearest[sample, cell]
    target = sample * key_count + nearest[:, 1] * side + nearest[:, 0]
    keys = keys.flatten(0, 1)
    upright = rolled(anchors, batch.roll[sample]).bfloat16()

    # Cells that are nearly as close as the nearest are neither right nor wrong.
    own = torch.arange(key_count)
    gaps = (place[:, None] - torch.stack([own % side, own // side], 1)).abs().amax(-1)
    rows, columns = ((gaps > 0.5) & (gaps < 0.8)).nonzero().unbind(1)
    forward = (upright @ keys.T).float()
    forward[rows, sample[rows] * key_count + columns] = -100
    askew = rolled(
        anchors, batch.roll[sample] + 0.6 + (2 * math.pi - 1.2) * torch.rand(len(sample))
    )
    backward = (keys[target] @ torch.cat([upright, askew.bfloat16()]).T).float()
    losses = F.cross_entropy(forward, target), F.cross_entropy(backward, torch.arange(len(sample)))
    return losses[0] + losses[1], {"forward": losses[0].item(), "backward": losses[1].item()}


class WindowProducts(torch.autograd.Function):  # type: ignore[misc]
    """One product of all details with all, of which a band is kept, is far quicker than many
    small ones."""

    @staticmethod
    def band(products: Tensor) -> Tensor:
        size, count, width = products.shape
        return products.as_strided(
            (size, count, WINDOW, WINDOW), (count * width, width + 1, math.isqrt(count), 1)
        )

    @staticmethod
    def forward(
        context: torch.autograd.function.FunctionCtx, view: Tensor, picture: Tensor
    ) -> Tensor:
        products = view @ picture.transpose(1, 2)
        context.save_for_backward(view, picture)
        return WindowProducts.band(products).contiguous()

    @staticmethod
    def backward(
        context: torch.autograd.function.FunctionCtx, gradient: Tensor
    ) -> tuple[Tensor, Tensor]:
        view, picture = context.saved_tensors
        spread = view.new_zeros(*view.shape[:2], picture.shape[1])
        WindowProducts.band(spread).copy_(gradient)
        return spread @ picture, (view.transpose(1, 2) @ spread).transpose(1, 2)


def compare(networks: nn.ModuleDict, batch: Batch) -> tuple[Tensor, Tensor]:
    """For each detail of the view: the log of the chance that it lies at each of the picture's in
    its window or at none, and the bytes that the flow network is given."""
    parts = [COMPARED_CHANNELS, CONTEXT_CHANNELS]
    picture, picture_context = networks["detail_picture"](batch.picture).split(parts, -1)
    view, view_context = networks["detail_view"](batch.view).split(parts, -1)
    side = view.shape[1]
    lead = REACH * (side + 1)
    logits = WindowProducts.apply(
        view.flatten(1, 2), F.pad(picture.flatten(1, 2), (0, 0, lead, lead))
    )
    columns = torch.arange(side)[:, None, None] + torch.arange(WINDOW) - REACH
    logits = (
        (logits.unflatten(1, (side, side)) * ((columns >= 0) & (columns < side))).flatten(3).float()
    )
    logs = F.pad(logits, (0, 1)).log_softmax(-1)
    summary = torch.stack([logits[..., WINDOW * WINDOW // 2], -logs[..., -1]], -1) / 24 + 0.25
    values = [
        logs.exp().bfloat16(),
        summary.bfloat16(),
        picture_context / 4 + 0.5,
        view_context / 4 + 0.5,
    ]
    return logs, torch.cat(values, -1).clamp(0, 1) * 255


def detail_loss(logs: Tensor, batch: Batch) -> Tensor:
    """The chances must be the bilinear weights of the true flow, or say none where the mesh is
    hidden."""
    fields = torch.cat(
        [
            batch.seen - batch.drawn,
            batch.visible[..., None],
            torch.ones_like(batch.visible)[..., None],
        ],
        -1,
    )
    fields = F.interpolate(
        (fields * batch.cover[..., None]).permute(0, 3, 1, 2),
        logs.shape[1:3],
        mode="bilinear",
        align_corners=True,
    )
    across, down, visible = (fields[:, :3] / fields[:, 3:].clamp(min=1e-6)).unbind(1)
    places = torch.arange(WINDOW) - REACH
    columns, rows = (
        (1 - (flow[..., None] / DETAIL_STEP - places).abs()).relu() for flow in (across, down)
    )
    wanted = (rows[..., None] * columns[..., None, :]).flatten(3) * visible[..., None]
    wanted = torch.cat([wanted, 1 - wanted.sum(-1, keepdim=True)], -1)
    cover = F.avg_pool2d(batch.view[..., -1].float() / 255, 5, DETAIL_STEP, 2)
    weight = cover.sqrt() * (batch.is_match == 1)[:, None, None]
    return -((wanted * logs).sum(-1) * weight).sum() / weight.sum()


def flow_loss(networks: nn.ModuleDict, batch: Batch) -> tuple[Tensor, dict[str, float]]:
    """A cell gives its flow and that flow's precision, whether it is seen, and a vote on the
    whole."""
    chances, compared = compare(networks, batch)
    detail_term = detail_loss(chances, batch)
    output = networks["flow"](compared).flatten(1, 2).float()
    cover, visible = batch.cover.flatten(1), batch.visible.flatten(1)
    weight = cover.sqrt()
    flow = (batch.seen - batch.drawn).flatten(1, 2)
    right = batch.is_match == 1
    error = 2 * output[..., :2] - flow
    logs = output[..., 2:4].clamp(-4, 2.5)
    whitened = (error * logs.exp()).unbind(-1)
    squared = (whitened[0] + output[..., 4] * whitened[1]) ** 2 + whitened[1] ** 2
    # Student's t, with 4 degrees of freedom. The plain distance keeps hard cells from being given
    # up.
    surprise = 3 * torch.log1p(squared / 4) - logs.sum(-1)
    distance = (error.square().sum(-1) + 0.05).sqrt()
    taught = weight * right[:, None]
    flow_term = ((surprise + 0.5 * distance) * taught).sum() / taught.sum()

    seen_term = (
        F.binary_cross_entropy_with_logits(output[..., 5], visible, taught, reduction="sum")
        / taught.sum()
    )
    total = weight.sum(1).clamp(min=1e-3)
    offness = (flow.norm(dim=-1) * weight).sum(1) / total
    shown = (visible * weight).sum(1) / total
    mined = batch.is_match == RIGHT_WITHOUT_FLOW
    judged = (batch.is_match == 0) | mined | (right & (offness < 2.5) & (shown > 0.4))
    votes = (output[..., 6] * weight).sum(1) / total
    vote_term = F.binary_cross_entropy_with_logits(votes, (right | mined).float(), judged.float())
    near = taught * (offness < 1.5)[:, None]
    figures = {
        "detail": detail_term.item(),
        "flow": flow_term.item(),
        "pixels": ((distance * taught).sum() / taught.sum()).item(),
        "near": ((distance * near).sum() / near.sum().clamp(min=1)).item(),
        "seen": seen_term.item(),
        "vote": vote_term.item(),
    }
    return detail_term + flow_term + seen_term + 2 * vote_term, figures


@dataclass
class Task:
    networks: Callable[[], dict[str, Network]]
    loss: Callable[[nn.ModuleDict, Batch], tuple[Tensor, dict[str, float]]]
    sides: tuple[int, int]
    batch_size: int


TASKS = {
    "descriptor": Task(
        lambda: {
            # With padding, its cells would learn where in the picture they are.
            "picture": Network(PICTURE_LAYERS, picture_centring(), padded=False),
            "view": Network(VIEW_LAYERS, view_centring()),
        },
        descriptor_loss,
        (95, 65),
        48,
    ),
    "flow": Task(
        lambda: {
            "detail_picture": Network(DETAIL_PICTURE_LAYERS, picture_centring()),
            "detail_view": Network(DETAIL_VIEW_LAYERS, view_centring()),
            "flow": Network(FLOW_LAYERS, flow_centring()),
        },
        flow_loss,
        (73, 73),
        48,
    ),
}


def open_pairs(name: str, options: argparse.Namespace) -> Pairs:
    return Pairs(
        [options.writer, name, str(options.seed), *options.photos],
        *TASKS["flow" if name == "mined" else name].sides,
    )


def train(options: argparse.Namespace) -> None:
    """Goes on from the checkpoint, if there is one. That holds a running mean of the weights."""
    task = TASKS[options.task]
    networks = nn.ModuleDict(task.networks())
    checkpoint = options.folder / f"{options.task}.pt"
    if checkpoint.exists():
        networks.load_state_dict(torch.load(checkpoint))
    mean = torch.optim.swa_utils.AveragedModel(
        networks, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.97)
    )
    hidden = [weight for network in networks.values() for weight in network.weights[:-1]]
    others = [
        value for value in networks.parameters() if all(value is not weight for weight in hidden)
    ]
    optimisers = [
        torch.optim.Muon(hidden, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, weight_decay=0, betas=(0.9, 0.99)),
    ]
    pairs = open_pairs(options.task, options)
    mined = options.mined and open_pairs("mined", options)
    history = []
    began = time.time()
    for step in range(options.steps):
        rate = options.rate * min((step + 1) / 50, 1, 1.5 * (1 - step / options.steps))
        batch = (
            pairs.batch(task.batch_size)
            if not mined
            else pairs.batch(task.batch_size - MINED_SIZE).joined(mined.batch(MINED_SIZE, 6))
        )
        loss, figures = task.loss(networks, batch)
        networks.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(networks.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        if step % 8 == 0:
            mean.update_parameters(networks)
        history.append(figures)
        if (step + 1) % 250 == 0:
            means = {
                name: round(float(np.mean([row[name] for row in history])), 3) for name in figures
            }
            print(step + 1, f"{time.time() - began:.0f} s", means, flush=True)
            history.clear()
            torch.save(mean.module.state_dict(), checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("folder", type=Path, help="for the checkpoints")
    parser.add_argument("writer", help="the write-pairs program")
    parser.add_argument("photos", nargs="+", help="folders of photos")
    parser.add_argument(
        "--mined",
        action="store_true",
        help="for flow: add the poses that the tracker comes up with",
    )
    parser.add_argument("--steps", type=int, default=30000)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    train(options)


if __name__ == "__main__":
    main()
