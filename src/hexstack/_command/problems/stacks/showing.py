"""hexstack show stacks"""

import json
import os
import re
import textwrap
from argparse import ArgumentTypeError
from collections.abc import Iterator
from dataclasses import dataclass

from rich.text import Text

from hexstack._command.arguments import Option, integer
from hexstack._command.shell import argument
from hexstack._command.streams import reading
from hexstack._common.checks import InputError, counted, describe
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack._pictures.board import board_svg, caption, move_svg
from hexstack.stacks import Move
from hexstack.stacks._parse import read_games

from .page import stacks_page
from .replay import Replay
from .solving import MAX_TURNS
from .terminal import move_lines, stacks_lines
from .words import move_sentence, stack_at

Turns = tuple[int, int | None]


def _turn_range(text: str) -> Turns:
    first, dash, last = text.replace("..", "-").replace(":", "-").partition("-")
    try:
        turns = int(first), (int(last) if last else None) if dash else int(first)
        if turns[1] is None or turns[0] <= turns[1]:
            return turns
    except ValueError:
        pass
    raise ArgumentTypeError(f"found {describe(text)}, expected a turn or a range: 7, 7-9 or 7-")


_OPTIONS = [
    Option("--turn A[-B]", _turn_range, "the turns to show; an SVG shows the position after them"),
    Option("--piece P", integer(1), "show only the move of piece P, in the turn given by --turn"),
    Option("--game I", integer(1), "which game to show, if the file has several"),
    MAX_TURNS,
]


def _json_line(move: Move) -> str:
    return json.dumps(
        {
            "turn": move.turn,
            "piece": move.piece,
            "rule": move.rule,
            "load": move.load,
            "from": move.source,
            "to": move.target,
            "direction": move.position[move.piece - 1].direction,
            "stack": stack_at(move, move.target),
        }
    )


@dataclass
class GameView:
    replay: Replay
    asked: Turns | None
    title: str
    arguments: list[str] | None  # the arguments of `hexstack show` that give this game again

    def _turns(self) -> range:
        return self.replay.turns(*self.asked or ())

    def text(self) -> Iterator[Text | str]:
        return stacks_lines(self.replay, self._turns() if self.asked else None, self.arguments)

    def json(self) -> Iterator[str]:
        return map(_json_line, self.replay.moves(self._turns()))

    def svg(self) -> str:
        replay, turn = self.replay, self._turns().stop - 1 if self.asked else 0
        below = caption(turn, turn == replay.outcome.turn)
        return board_svg(replay.game.board, replay.position_after(turn), below)

    def page(self) -> str:
        return stacks_page(self.replay, self._turns(), self.title)


class MoveView:
    def __init__(self, replay: Replay, asked: Turns | None, piece: int) -> None:
        if not asked or asked[0] != asked[1] or not asked[0]:
            raise InputError("--piece needs one turn, as in --turn 5")
        moves = list(replay.moves(replay.turns(*asked)))
        if piece > len(moves):
            raise InputError(
                f"--piece: found {piece}, expected a piece that moves in turn {asked[0]}, "
                f"which has {counted(len(moves), 'move')}"
            )
        self._game, self._move = replay.game, moves[piece - 1]
        self._before = (
            moves[piece - 2].position if piece > 1 else replay.position_after(asked[0] - 1)
        )

    def text(self) -> Iterator[Text | str]:
        return move_lines(self._game, self._before, self._move)

    def json(self) -> Iterator[str]:
        yield _json_line(self._move)

    def svg(self) -> str:
        move, size = self._move, self._game.size
        said = f"Turn {move.turn}. {move_sentence(move, size)}"
        if move.ends:
            said += " The game ends."
        # No-break spaces keep a stack's list on one line.
        lines = textwrap.wrap(re.sub(r"(?<=\d) (?=\d)", "\N{NO-BREAK SPACE}", said), 76)
        lines = [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines]
        return move_svg(self._game.board, self._before, move.position, move.load, lines)

    def page(self) -> str:
        raise InputError(
            "--piece does not go with a page; open the page at "
            f"#turn={self._move.turn}&piece={self._move.piece}"
        )


class StacksViewer:
    subject = "a file (default: stdin)"

    def __init__(self, name: str, bottom_only: bool) -> None:
        self.name, self._bottom_only = name, bottom_only

    def options(self) -> list[Option]:
        return _OPTIONS

    def view(
        self,
        subject: str | None,
        turn: Turns | None = None,
        piece: int | None = None,
        game: int | None = None,
        max_turns: int | None = STATEMENT_TURNS,
    ) -> GameView | MoveView:
        path = subject or "-"
        with reading(path) as lines:
            games = read_games(lines)
            if not (game <= len(games) if game else len(games) == 1):
                raise InputError(f"found {counted(len(games), 'game')}; choose one with --game")
        title, arguments = self.name, [self.name, argument(path)]
        if path != "-":
            title += f": {os.path.basename(path)}"
        if len(games) > 1:
            title += f", game {game}"
            arguments += ["--game", str(game)]
        if max_turns != STATEMENT_TURNS:
            arguments += ["--max-turns", str(max_turns).lower()]
        replay = Replay(games[(game or 1) - 1], self._bottom_only, max_turns)
        if piece:
            return MoveView(replay, turn, piece)
        return GameView(replay, turn, title, arguments if os.path.isfile(path) else None)
