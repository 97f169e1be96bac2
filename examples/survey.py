"""How random games end, against their share of blue: python examples/survey.py [GAMES] [PICTURE]"""

import sys
from concurrent.futures import ProcessPoolExecutor

import matplotlib.pyplot as plt
import pandas as pd

from hexstack import arrays

BLUE_SHARES = [percent / 100 for percent in range(0, 61, 3)]
SHARD = 50_000


def shard(blue, start, count):
    games = arrays.random_games(count, size=12, pieces=10, blue=blue, seed=1, start=start)
    found = pd.DataFrame(arrays.outcomes(*games, workers=1))
    ends, repeats = (found.turn > 0).sum(), (found.period > 0).sum()
    return {"blue": blue, "ends": ends, "repeats": repeats, "undecided": count - ends - repeats}


def survey(executor, games):
    """That many games for each share, on any `concurrent.futures` executor."""
    starts = range(0, games, SHARD)
    jobs = [(blue, start, min(SHARD, games - start)) for blue in BLUE_SHARES for start in starts]
    futures = [executor.submit(shard, *job) for job in jobs]
    return pd.DataFrame(future.result() for future in futures).groupby("blue").sum() / games


def main(games=200_000, picture="survey.png"):
    with ProcessPoolExecutor() as executor:
        shares = survey(executor, int(games))
    print(shares.to_string())
    shares.plot(
        style=["o-", "s--", "^:"],
        title=f"12 x 12 with 10 pieces, by turn 1000 ({int(games):,} games a point)",
        xlabel="share of blue cells",
        ylabel="share of games",
        figsize=(7, 4),
    )
    plt.savefig(picture, bbox_inches="tight")


if __name__ == "__main__":
    main(*sys.argv[1:])
