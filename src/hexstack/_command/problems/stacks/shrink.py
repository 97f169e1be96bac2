"""Makes a failing game smaller: by cutting it down, and by trying new random games."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product

from hexstack._command.dice import Dice
from hexstack._command.judge.lab import Search
from hexstack._common.cells import WHITE, Cell
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack.stacks import Game, solve, trace

from . import PIECES, SIZE
from .board import OPPOSITE, STEP, beside
from .games import Shape, ending_games, random_game, started_after

_GAMES_A_ROUND = 6000
_BATCH = 20
_RUNS_A_ROUND = 60
_FRUITLESS_ROUNDS = 3

Cut = Callable[[Game, bool], Iterable[Game]]


def coloured_cells(game: Game) -> list[Cell]:
    rows = enumerate(game.board, 1)
    return [(r, c) for r, row in rows for c, colour in enumerate(row, 1) if colour != WHITE]


def measure(game: Game, bottom_only: bool) -> tuple[int, int, int, int]:
    """Smaller is better: the board, then the pieces, the coloured cells and the last turn."""
    answer = solve(game, bottom_only=bottom_only)
    coloured = sum(game.size - row.count(WHITE) for row in game.board)
    return game.size, len(game.pieces), coloured, answer if answer > 0 else STATEMENT_TURNS + 1


def shrink(search: Search[Game], dice: Dice, bottom_only: bool) -> None:
    def smaller(games: Iterable[Game]) -> Iterator[Game]:
        bar = measure(search.best.case, bottom_only)
        return (game for game in games if measure(game, bottom_only) < bar)

    def cut_down() -> None:
        before = None
        while before is not search.best:
            before = search.best
            for cut in _CUTS:
                while search.budget.has_time() and search.improve(
                    smaller(dice.shuffled(list(cut(search.best.case, bottom_only))))
                ):
                    pass

    fruitless = 0
    while fruitless < _FRUITLESS_ROUNDS and search.budget.has_time():
        before = search.best
        search.improve(smaller(_small_games(before.case, dice, bottom_only)), _RUNS_A_ROUND)
        cut_down()
        fruitless = fruitless + 1 if search.best is before else 0


def _small_games(best: Game, dice: Dice, bottom_only: bool) -> Iterator[Game]:
    fewest, least_size = PIECES[0], SIZE[0]
    pieces, coloured = len(best.pieces), len(coloured_cells(best))
    for _ in range(_GAMES_A_ROUND // _BATCH):
        size = dice.choice([least_size, dice.between(least_size, best.size)])
        count = dice.choice([fewest, dice.between(fewest, pieces)])
        most_coloured = coloured if (size, count) == (best.size, pieces) else size * size / 2
        share, red = dice.fraction() * most_coloured / size**2, dice.fraction()
        shape = Shape(size, count, share * red, share * (1 - red))
        # A game that does not end seldom shows anything.
        yield from ending_games(dice, shape, _BATCH, bottom_only, STATEMENT_TURNS)
        if dice.fraction() < _BATCH / 100:
            yield random_game(dice, shape)


def _cropped(game: Game, _: bool) -> Iterator[Game]:
    """Without one row and one column. A piece that stood on them goes too."""
    board, pieces = game.board, game.pieces
    if game.size > SIZE[0]:
        for row, column in product(range(1, game.size + 1), repeat=2):
            kept = [
                (r - (r > row), c - (c > column), way)
                for r, c, way in pieces
                if r != row and c != column
            ]
            if len(kept) >= PIECES[0]:
                rows = board[: row - 1] + board[row:]
                yield Game([cells[: column - 1] + cells[column:] for cells in rows], kept)


def _with_fewer_pieces(game: Game, _: bool) -> Iterator[Game]:
    pieces = game.pieces
    if len(pieces) > PIECES[0]:
        for i in range(len(pieces)):
            yield Game(game.board, pieces[:i] + pieces[i + 1 :])


def whitened(game: Game, cells: Iterable[Cell]) -> Game:
    board = list(map(list, game.board))
    for row, column in cells:
        board[row - 1][column - 1] = WHITE
    return Game(board, game.pieces)


def _without_idle_colours(game: Game, bottom_only: bool) -> Iterator[Game]:
    """All white, and white wherever the colour changes no move."""
    idle = set(coloured_cells(game))
    yield whitened(game, idle)
    for move in trace(game, STATEMENT_TURNS + 1, bottom_only):
        if move.reversed and len(move.load) > 1:
            idle.discard(move.target)
        if move.rule in ("turned", "blocked"):
            facing = move.position[move.piece - 1].direction
            idle.discard(beside(move.source, OPPOSITE[facing]))
            if move.rule == "blocked":
                idle.discard(beside(move.source, facing))
    yield whitened(game, idle)


def _with_a_white_cell(game: Game, _: bool) -> Iterator[Game]:
    return (whitened(game, [cell]) for cell in coloured_cells(game))


def _started_later(game: Game, bottom_only: bool) -> Iterator[Game]:
    """The same game from a later position: 1, 2, 4... turns after its start or before its end."""
    end = solve(game, bottom_only=bottom_only)
    for power in range(max(end - 1, 0).bit_length()):
        for turns in (range(2**power, end), range(end - 2**power, 0, -1)):
            starts = (started_after(game, bottom_only, turn) for turn in turns[: 2**power])
            yield from islice(filter(None, starts), 1)


def _with_a_piece_nudged(game: Game, _: bool) -> Iterator[Game]:
    """One piece faces another way, or stands a cell further: the game may then end sooner."""
    board, pieces = game.board, game.pieces
    taken = {piece[:2] for piece in pieces}
    for (i, (row, column, way)), other_way in product(enumerate(pieces), STEP):
        cell = beside((row, column), other_way)
        is_free = min(cell) >= 1 and max(cell) <= game.size and cell not in taken
        nudges = [(row, column, other_way)]
        if is_free:
            nudges.append((*cell, way))
        for nudged in nudges:
            yield Game(board, (*pieces[:i], nudged, *pieces[i + 1 :]))


_CUTS: list[Cut] = [
    _without_idle_colours,
    _with_fewer_pieces,
    _cropped,
    _started_later,
    _with_a_white_cell,
    _with_a_piece_nudged,
]
