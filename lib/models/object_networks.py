"""The networks that find and align any object. See docs/models.md."""

import math
from collections.abc import Iterator
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

# A descriptor is this many complex numbers for each harmonic, from 0 on. Rolling the picture by an
# angle turns each by its harmonic times that angle.
HARMONICS = torch.repeat_interleave(torch.arange(7), torch.tensor([8, 8, 6, 4, 3, 2, 1]))
ACTIVATION_PEAK = 8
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
        self.matrix, self.offset = (nn.Buffer(part, persistent=False) for part in centring)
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

    def load_rounded(self, stored: dict[str, Any], gain: float) -> None:
        """From what export_object_networks.py wrote. `gain` multiplies the outputs."""
        step = 1.0
        for index, layer in enumerate(stored["layers"]):
            output_step = gain if index + 1 == len(self.layers) else ACTIVATION_PEAK / 255
            scales = torch.tensor(layer["scales"]) * output_step
            weights = torch.frombuffer(bytearray(layer["weights"]), dtype=torch.int8)
            self.weights[index].data = weights.view(len(scales), -1) * scales[:, None] / step
            self.biases[index].data = torch.tensor(layer["biases"]) * scales
            step = output_step
        kernel = self.kernel(0).data @ self.matrix.inverse()
        self.biases[0].data -= (kernel @ self.offset).sum((1, 2))
        self.weights[0].data = kernel.flatten(1)

    def activations(self, pixels: Tensor) -> Iterator[Tensor]:
        values = F.pad(pixels, (0, 0, 1, 1, 1, 1)) if self.padded else pixels
        real = torch.bfloat16 if pixels.is_cuda else torch.float32
        # Bytes about 0 lose less to bfloat16's rounding of the weights.
        zero = 128 if pixels.dtype == torch.uint8 else 0
        values = values.to(real).permute(0, 3, 1, 2).sub_(zero)
        for index, (side, stride, _) in enumerate(self.layers):
            kernel, bias = self.kernel(index), self.biases[index]
            if index == 0:
                bias = bias + (kernel @ (self.offset + zero * self.matrix.sum(1))).sum((1, 2))
                kernel = kernel @ self.matrix
            padding = side // 2 if self.padded and index > 0 else 0
            values = F.conv2d(
                values, kernel.permute(0, 3, 1, 2).to(real), bias.to(real), stride, padding
            )
            if index + 1 < len(self.layers):
                values = values.relu_()
            yield values

    def forward(self, pixels: Tensor) -> Tensor:
        """By sample, row, column and channel."""
        *_, last = self.activations(pixels)
        return last.permute(0, 2, 3, 1)


def descriptor_networks() -> nn.ModuleDict:
    return nn.ModuleDict(
        {
            # With padding, its cells would learn where in the picture they are.
            "picture": Network(PICTURE_LAYERS, picture_centring(), padded=False),
            "view": Network(VIEW_LAYERS, view_centring()),
        }
    )


def flow_networks() -> nn.ModuleDict:
    return nn.ModuleDict(
        {
            "detail_picture": Network(DETAIL_PICTURE_LAYERS, picture_centring()),
            "detail_view": Network(DETAIL_VIEW_LAYERS, view_centring()),
            "flow": Network(FLOW_LAYERS, flow_centring()),
        }
    )


def rolled(descriptors: Tensor, angles: Tensor) -> Tensor:
    """A descriptor has all its real parts, and then all its imaginary ones."""
    turns = angles[..., None] * HARMONICS.to(angles.device, non_blocking=True)
    real, imaginary = descriptors.chunk(2, -1)
    cosine, sine = turns.cos(), turns.sin()
    return torch.cat([real * cosine - imaginary * sine, real * sine + imaginary * cosine], -1)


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


def compare(networks: nn.ModuleDict, picture: Tensor, view: Tensor) -> tuple[Tensor, Tensor]:
    """For each detail of the view: the log of the chance that it lies at each of the picture's in
    its window or at none, and the bytes that the flow network is given."""
    parts = [COMPARED_CHANNELS, CONTEXT_CHANNELS]
    picture, picture_context = networks["detail_picture"](picture).split(parts, -1)
    view, view_context = networks["detail_view"](view).split(parts, -1)
    side = view.shape[1]
    lead = REACH * (side + 1)
    logits = WindowProducts.apply(
        view.flatten(1, 2), F.pad(picture.flatten(1, 2), (0, 0, lead, lead))
    )
    steps = torch.arange(side, device=view.device)
    columns = steps[:, None, None] + steps[:WINDOW] - REACH
    logits = (
        (logits.unflatten(1, (side, side)) * ((columns >= 0) & (columns < side))).flatten(3).float()
    )
    logs = F.pad(logits, (0, 1)).log_softmax(-1)
    summary = torch.stack([logits[..., WINDOW * WINDOW // 2], -logs[..., -1]], -1) / 24 + 0.25
    values = [
        logs.exp().to(view.dtype),
        summary.to(view.dtype),
        picture_context / 4 + 0.5,
        view_context / 4 + 0.5,
    ]
    return logs, torch.cat(values, -1).clamp(0, 1) * 255
