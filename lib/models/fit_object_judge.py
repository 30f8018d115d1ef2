#!/usr/bin/python3
"""Fits the weights that turn a pose's evidence into its log-odds, and prints them as the header
lib/objects/pose/judge_weights.hpp. Reads what `write-pairs evidence` writes from standard input."""

import sys

import numpy as np
import torch
import torch.nn.functional as F

FEATURES = 12
RIDGE = 1.0


def main() -> None:
    data = sys.stdin.buffer.read()
    width = FEATURES + 1
    rows = np.frombuffer(data, np.float32, len(data) // (4 * width) * width).reshape(-1, width)
    features, right = torch.tensor(rows[:, :-1]).double(), torch.tensor(rows[:, -1]).double()
    features = F.pad(features, (0, 1), value=1)
    weights = torch.zeros(width).double()
    for _ in range(30):  # Newton's method
        chances = (features @ weights).sigmoid()
        curvature = features.T * (chances * (1 - chances)) @ features + RIDGE * torch.eye(width)
        weights -= torch.linalg.solve(curvature, features.T @ (chances - right) + RIDGE * weights)

    for bound in range(-2, 7):
        taken = features @ weights > bound
        share, wrong = float(right[taken].sum() / right.sum()), int((1 - right[taken]).sum())
        print(f"above {bound}: {share:.3f} of the right, {wrong} wrong", file=sys.stderr)
    numbers = ", ".join(f"{weight:.3f}F" for weight in weights[:-1])
    print(f"""#pragma once

#include <array>

// Written by lib/models/fit_object_judge.py, from {len(rows)} poses.

namespace tangible {{

constexpr std::array judge_weights{{{numbers}}};
constexpr float judge_bias = {weights[-1]:.3f}F;

}}  // namespace tangible""")


if __name__ == "__main__":
    main()
