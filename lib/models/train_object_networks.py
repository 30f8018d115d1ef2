#!/usr/bin/python3
"""Trains the networks that find and align any object. See docs/models.md."""

import argparse
import math
import random
import time
from pathlib import Path

import msgpack
import torch
import torch.nn.functional as F
from object_networks import (
    DETAIL_STEP,
    REACH,
    WINDOW,
    compare,
    descriptor_networks,
    flow_networks,
    rolled,
)
from object_pairs import CELL_SIDE, RIGHT_WITHOUT_FLOW, Batch, Pairs, add_source_arguments
from torch import Tensor, nn

ANCHORS = 14  # cells of each view
GROUP = 128  # pairs whose cells are each other's negatives
MINED_SHARE = 0.2
Losses = dict[str, Tensor]


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1e-3)


def surprise_at(log_odds: Tensor, truth: Tensor) -> Tensor:
    return F.binary_cross_entropy_with_logits(log_odds, truth, reduction="none")


def descriptor_losses(networks: nn.ModuleDict, batch: Batch) -> Losses:
    """Each cell of a view must pick its cell among all pictures', and the other way round. Their
    product then is the log of how much likelier than chance they are together."""
    keys = networks["picture"](batch.picture).flatten(1, 2)
    size, key_count, width = keys.shape
    side = math.isqrt(key_count)
    first_centre = (batch.picture.shape[1] - (side - 1) * CELL_SIDE) / 2
    place = ((batch.seen - first_centre) / CELL_SIDE).flatten(1, 2)
    usable = ((batch.cover > 0.15) & (batch.visible > 0.5)).flatten(1)
    usable &= ((place > -0.5) & (place < side - 0.5)).all(-1)
    cells = (usable + torch.rand_like(place[..., 0])).topk(ANCHORS).indices[..., None]
    anchors = networks["view"](batch.view).flatten(1, 2).take_along_dim(cells, 1).float()
    place, usable = place.take_along_dim(cells, 1), usable.gather(1, cells[..., 0])
    own = torch.arange(key_count, device=keys.device)
    gaps = (place[:, :, None] - torch.stack([own % side, own // side], 1)).abs().amax(-1)
    nearest = gaps.argmin(-1, keepdim=True)

    def products(first: Tensor, second: Tensor) -> Tensor:
        groups = max(1, size // GROUP)
        first, second = (
            values.to(keys.dtype).reshape(groups, -1, width) for values in (first, second)
        )
        return (first @ second.mT).view(size, ANCHORS, -1).float()

    upright = rolled(anchors, batch.roll[:, None])
    askew = rolled(
        anchors, batch.roll[:, None] + 0.6 + (2 * math.pi - 1.2) * torch.rand_like(gaps[..., 0])
    )
    targets = keys.take_along_dim(nearest, 1)
    right = (upright.to(keys.dtype).float() * targets.float()).sum(-1)
    # Any cell that is nearly as close as the nearest is right too, when the view's cell picks.
    near = (upright @ keys.float().mT - 1e4 * (gaps > 0.7)).logsumexp(-1)
    forward = products(upright, keys).logsumexp(-1) - (near + right) / 2
    backward = products(targets, torch.cat([upright, askew], 1)).logsumexp(-1) - right
    return {"forward": weighted_mean(forward, usable), "backward": weighted_mean(backward, usable)}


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
    places = torch.arange(WINDOW, device=logs.device) - REACH
    columns, rows = (
        (1 - (flow[..., None] / DETAIL_STEP - places).abs()).relu() for flow in (across, down)
    )
    wanted = (rows[..., None] * columns[..., None, :]).flatten(3) * visible[..., None]
    wanted = torch.cat([wanted, 1 - wanted.sum(-1, keepdim=True)], -1)
    cover = F.avg_pool2d(batch.view[..., -1].float() / 255, 5, DETAIL_STEP, 2)
    weight = cover.sqrt() * (batch.is_match == 1)[:, None, None]
    return -((wanted * logs).sum(-1) * weight).sum() / weight.sum()


def flow_losses(networks: nn.ModuleDict, batch: Batch) -> Losses:
    """A cell gives its flow and that flow's precision, whether it is seen, and a vote on the
    whole."""
    chances, compared = compare(networks, batch.picture, batch.view)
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
    total = weight.sum(1).clamp(min=1e-3)
    offness = (flow.norm(dim=-1) * weight).sum(1) / total
    shown = (visible * weight).sum(1) / total
    mined = batch.is_match == RIGHT_WITHOUT_FLOW
    judged = (batch.is_match == 0) | mined | (right & (offness < 2.2) & (shown > 0.4))
    votes = (output[..., 6] * weight).sum(1) / total
    return {
        "detail": detail_loss(chances, batch),
        "flow": weighted_mean(surprise, taught),
        "distance": weighted_mean(distance / 2, taught),
        "seen": weighted_mean(surprise_at(output[..., 5], visible), taught),
        "vote": 2 * weighted_mean(surprise_at(votes, (right | mined).float()), judged),
    }


def train(options: argparse.Namespace) -> None:
    """Goes on from the checkpoint, if there is one. That holds a running mean of the weights."""
    is_flow = options.task == "flow"
    networks = flow_networks() if is_flow else descriptor_networks()
    checkpoint = options.folder / f"{options.task}.pt"
    if checkpoint.exists():
        networks.load_state_dict(torch.load(checkpoint, "cpu"))
    elif options.start:
        stored = msgpack.unpackb(options.start.read_bytes())
        for name, network in networks.items():
            network.load_rounded(stored[name], 1 if is_flow else math.sqrt(stored["unit"]))
    networks.to(options.device)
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
    pairs = Pairs(options.task, options.writers, options)
    mined = Pairs("mined", options.miners, options)
    pairs.gather(4 * options.batch)
    history = []
    began = time.monotonic()
    step = 0
    while (left := 1 - (time.monotonic() - began) / options.seconds) > 0:
        step += 1
        mined.gather(min(step * options.miners, 8 * options.batch))
        mined_size = min(int(MINED_SHARE * options.batch), mined.count // 50)
        batch = pairs.batch(options.batch - mined_size)
        batch = (batch.joined(mined.batch(mined_size)) if mined_size else batch).vary()
        losses = (flow_losses if is_flow else descriptor_losses)(networks, batch)
        terms = torch.stack(list(losses.values()))
        networks.zero_grad()
        terms.sum().backward()
        nn.utils.clip_grad_norm_(networks.parameters(), 5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = options.rate * min(step / 100, 1, 1.5 * left)
            optimiser.step()
        if step % 8 == 0:
            mean.update_parameters(networks)
        history.append(terms.detach())
        if step % 250 == 0:
            means = torch.stack(history).mean(0)
            history.clear()
            figures = ", ".join(f"{name} {x:.3f}" for name, x in zip(losses, means, strict=True))
            print(f"step {step}, {pairs.count} + {mined.count} pairs: {figures}", flush=True)
            save(mean.module, checkpoint)
    save(mean.module, checkpoint)


def save(networks: nn.Module, checkpoint: Path) -> None:
    torch.save(networks.state_dict(), checkpoint.with_suffix(".part"))
    checkpoint.with_suffix(".part").replace(checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["descriptor", "flow"])
    add_source_arguments(parser)
    parser.add_argument("--start", type=Path, help="exported networks, if there is no checkpoint")
    parser.add_argument("--writers", type=int, default=1, help="processes that make pairs")
    parser.add_argument(
        "--miners", type=int, default=0, help="for flow: those that run the tracker for its poses"
    )
    parser.add_argument("--seconds", type=float, default=3600)
    parser.add_argument("--batch", type=int, default=GROUP)
    parser.add_argument("--rate", type=float, default=2.5e-3)
    options = parser.parse_args()
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    train(options)


if __name__ == "__main__":
    main()
