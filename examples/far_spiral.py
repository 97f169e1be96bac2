"""The spiral far out, and its defects: python examples/far_spiral.py [RING] [PICTURE]"""

import sys

import matplotlib.pyplot as plt
import numpy as np

from hexstack import arrays

WIDTH, HEIGHT = 400, 260  # tiles
PERIOD = 15  # along a side, but for the defects


def main(ring=5000, picture="far_spiral.png"):
    # A patch around the middle of the ring's eastern side, which runs north along a column.
    ring = int(ring)
    q = ring + np.arange(WIDTH) - WIDTH // 2
    r = np.arange(HEIGHT)[:, None] - HEIGHT // 2 - q // 2
    resources, further = arrays.tiles([arrays.numbers(q, r), arrays.numbers(q, r - PERIOD)])
    print(f"{(resources != further).mean():.1%} of the tiles break the pattern")
    _, (left, right) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
    near = np.s_[HEIGHT // 2 - 26 : HEIGHT // 2 + 26, WIDTH // 2 - 40 : WIDTH // 2 + 40]
    x, y = np.broadcast_arrays(q, (r + q / 2) * 2 / np.sqrt(3))
    left.scatter(x[near], y[near], c=resources[near], marker="H", s=24, linewidths=0)
    left.set(title="Resources", xlabel="ring", yticks=[], aspect=1)
    left.invert_yaxis()
    right.imshow(resources == further, "gray", extent=(q[0], q[-1], y.max(), y.min()))
    right.set(title=f"Tiles unlike the one {PERIOD} further on", xlabel="ring", yticks=[])
    plt.savefig(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
