"""Search for a game that ends late: python examples/longest.py [ROUNDS] [PICTURE] > longest.in"""

import sys

import matplotlib.pyplot as plt
import numpy as np

from hexstack import arrays, stacks

SIZE, PIECES, VARIANTS, MAX_TURNS = 12, 10, 256, 1_000_000


def varied(board, pieces, random):
    """Copies of a game, each with one cell painted anew. Some also have one piece turned."""
    boards, starts = np.repeat([board], VARIANTS, 0), np.repeat([pieces], VARIANTS, 0)
    rows, columns = random.integers(SIZE, size=(2, VARIANTS))
    boards[range(VARIANTS), rows, columns] = random.choice(3, VARIANTS, p=[0.4, 0.4, 0.2])
    turned = VARIANTS // 4
    starts[range(turned), random.integers(PIECES, size=turned), 2] = random.integers(1, 5, turned)
    return boards, starts


def search(rounds):
    """Annealing: each round goes on from a variant, and later rounds choose more greedily."""
    random = np.random.default_rng(1)
    boards, pieces = arrays.random_games(VARIANTS, size=SIZE, pieces=PIECES, seed=1)
    for heat in np.linspace(0.4, 0.05, rounds):
        turns = arrays.solve(boards, pieces, max_turns=MAX_TURNS)
        best = turns.argmax()
        yield int(turns[best]), stacks.Game(boards[best], pieces[best])
        chosen = (np.log(turns.clip(1)) + heat * random.gumbel(size=VARIANTS)).argmax()
        boards, pieces = varied(boards[chosen], pieces[chosen], random)


def main(rounds=300, picture="longest.png"):
    found = list(search(int(rounds)))
    turn, game = max(found, key=lambda entry: entry[0])
    print(game, end="")
    print(f"It ends on turn {turn}.", file=sys.stderr)
    plt.figure(figsize=(7, 3))
    plt.semilogy([turn for turn, _ in found])
    plt.gca().set(title="The latest end in each round", xlabel="round", ylabel="turn")
    plt.savefig(picture, bbox_inches="tight")


if __name__ == "__main__":
    main(*sys.argv[1:])
