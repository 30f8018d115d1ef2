#!/usr/bin/python3
"""Rounds the trained networks to 8 bits, and writes them with a vocabulary of descriptors as the
MessagePack file that lib/objects/view/networks.cpp reads."""

import argparse
import math
from pathlib import Path

import msgpack
import torch
from object_networks import HARMONICS, Network, compare, descriptor_networks, flow_networks, rolled
from object_pairs import Batch, Pairs, add_source_arguments
from torch import Tensor, nn

LARGEST_WEIGHT = 63
WORDS = 128
ROLLS = 24
SAMPLES = 500


def whole_numbers(values: Tensor, kind: torch.dtype) -> bytes:
    return bytes(values.round().to(kind).contiguous().numpy().tobytes())


def rounded_layer(
    weights: Tensor, biases: Tensor, output_steps: Tensor, shape: tuple[int, ...]
) -> dict[str, object]:
    steps = torch.maximum(weights.abs().amax(1) / LARGEST_WEIGHT, biases.abs() * 1e-8).clamp(
        min=1e-12
    )
    return {
        "kernel": shape[0],
        "stride": shape[1],
        "weights": whole_numbers(weights / steps[:, None], torch.int8),
        "biases": (biases / steps).round().int().tolist(),
        "scales": (steps / output_steps).tolist(),
    }


def rounded_network(network: Network, pixels: Tensor, gains: Tensor) -> dict[str, object]:
    """The outputs come multiplied by `gains`."""
    layers = []
    steps = torch.ones(pixels.shape[-1])
    for index, output in enumerate(network.activations(pixels)):
        kernel, biases = network.kernel(index), network.biases[index]
        if index == 0:
            biases = biases + (kernel @ network.offset).sum((1, 2))
            kernel = kernel @ network.matrix
        values = output.float().transpose(0, 1).flatten(1)
        peaks = values.amax(1)
        last = index + 1 == len(network.layers)
        output_steps = 1 / gains if last else peaks.clamp(min=0.1 * peaks.mean()) / 255
        weights = (kernel * steps).flatten(1)
        # Rounding shifts the mean of each sum, which the bias takes back.
        unit = (weights.abs().amax(1, keepdim=True) / LARGEST_WEIGHT).clamp(min=1e-12)
        if index == 0:
            means = pixels.float().mean((0, 1, 2))
        shift = (((weights / unit).round() * unit - weights).view_as(kernel) @ means).sum((1, 2))
        layers.append(rounded_layer(weights, biases - shift, output_steps, network.layers[index]))
        steps, means = output_steps, values.mean(1) / output_steps
    return {"layers": layers, "padded": network.padded}


def all_rolls(descriptors: Tensor) -> Tensor:
    """By roll and descriptor."""
    return rolled(descriptors, torch.arange(ROLLS)[:, None] * (2 * math.pi / ROLLS))


def vocabulary(views: Tensor, metric: Tensor) -> Tensor:
    """K-means in which each descriptor is first rolled to fit its word."""
    words = views[torch.randperm(len(views))[:WORDS]]
    for _ in range(20):
        turned = all_rolls(words).flatten(0, 1)
        nearest = (views @ metric @ turned.T - (turned @ metric * turned).sum(1) / 2).argmax(1)
        upright = rolled(views, -(nearest // WORDS) * (2 * math.pi / ROLLS))
        words = words.index_reduce(0, nearest % WORDS, upright, "mean", include_self=False)
    return words


def describe_search(networks: nn.ModuleDict, batch: Batch) -> dict[str, object]:
    pictures = networks["picture"](batch.picture).flatten(0, 2).float()
    views = networks["view"](batch.view)[batch.cover > 0.15].float()

    def magnitude(descriptors: Tensor) -> Tensor:
        lengths = torch.hypot(*descriptors.chunk(2, -1))
        return lengths.quantile(0.998, 0).repeat(2)

    # The gains of a dimension multiply to the same on all, so that products keep their proportions.
    picture_peaks, view_peaks = magnitude(pictures), magnitude(views)
    unit = float((picture_peaks * view_peaks).max()) / (127 * LARGEST_WEIGHT)
    balance = (picture_peaks / 127 / (view_peaks / LARGEST_WEIGHT)).sqrt()
    picture_gains, view_gains = 1 / balance / math.sqrt(unit), balance / math.sqrt(unit)
    pictures, views = pictures * picture_gains, views * view_gains

    chance = (pictures[::4] @ views[::4].T * unit).flatten().logsumexp(0)
    chance -= math.log(len(pictures[::4]) * len(views[::4]))
    turned = all_rolls(pictures[::8]).flatten(0, 1)
    metric = turned.T.cov()
    words = all_rolls(vocabulary(views, metric)).flatten(0, 1)
    weighted = words @ metric
    scale = LARGEST_WEIGHT / weighted.abs().max()
    return {
        "picture": rounded_network(networks["picture"], batch.picture, picture_gains),
        "view": rounded_network(networks["view"], batch.view, view_gains),
        "harmonics": HARMONICS.tolist(),
        "unit": unit,
        "chance": float(chance),
        "picture_words": whole_numbers(words.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT), torch.int8),
        "view_words": whole_numbers(weighted * scale, torch.int8),
        "view_word_biases": (-(weighted * words).sum(1) * scale / 2).round().int().tolist(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    add_source_arguments(parser)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_grad_enabled(False)
    networks = {"descriptor": descriptor_networks(), "flow": flow_networks()}
    for name, trained in networks.items():
        trained.load_state_dict(torch.load(options.folder / f"{name}.pt", "cpu"))
    batch = Pairs("descriptor", 1, options).batch(SAMPLES).vary()
    content = describe_search(networks["descriptor"], batch)
    batch = Pairs("flow", 1, options).batch(SAMPLES).vary()
    inputs = {
        "detail_picture": batch.picture,
        "detail_view": batch.view,
        "flow": compare(networks["flow"], batch.picture, batch.view)[1],
    }
    for name, network in networks["flow"].items():
        content[name] = rounded_network(network, inputs[name], torch.ones(1))
    options.output.write_bytes(msgpack.packb(content, use_single_float=True))


if __name__ == "__main__":
    main()
