"""The kinds of move, from plain to rare, and the search for a few short games for each.

A lesson's games end within three turns, use nothing from a later lesson, and change their answer
if the lesson's move is spoiled. So the first that a solution fails says where to look.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import slips
from numpy.typing import NDArray

from hexstack._command.dice import Dice
from hexstack._command.problems.stacks.games import Shape
from hexstack._command.problems.stacks.shrink import coloured_cells, measure, whitened
from hexstack._command.problems.stacks.wrong_rules import WRONG_RULES
from hexstack._common.cells import BLUE
from hexstack.stacks import Game, solve

TURNS = 3
CANDIDATES = 200  # for a lesson, from each batch


class Lesson(NamedTuple):
    topic: str
    words: str  # to follow "the first in which"
    moves: str  # the facts of its move
    games: int = 2  # at least; more are taken while they expose another way to spoil the move
    keeps_turn: str = ""  # the move shows that the direction was kept after one with this fact


# In one turn and with no carrying, four pieces can only meet from three sides or four. So the
# first lesson has three directions.
LESSONS = [
    Lesson("stepping", "a piece steps right, left or down onto white", "moves", 1),
    Lesson("stepping", "a piece steps up", "faces up", 1),
    Lesson("stepping", "the last piece has its move", "last piece", 1),
    Lesson("stepping", "the game goes on to a second turn", "later turn"),
    Lesson("the rim", "a piece is in the first row", "first row", 1),
    Lesson("the rim", "a piece is in the first column", "first column", 1),
    Lesson("the rim", "a piece is in the last row", "last row"),
    Lesson("the rim", "a piece is in the last column", "last column"),
    Lesson("carrying", "a piece carries another", "riders 1", 4),
    Lesson("carrying", "a piece carries two others", "riders 2"),
    Lesson("carrying", "a piece is not at the bottom, and so stays", "held"),
    Lesson("carrying", "a piece leaves a stack", "below 1", 3),
    Lesson("carrying", "a piece leaves two others behind", "below 2"),
    Lesson("carrying", "a piece leaves a stack with another on top", "below 1, riders 1"),
    Lesson("red", "a piece lands on red", "onto red"),
    Lesson("red", "a piece joins others on red", "onto red, joins others", 3),
    Lesson("red", "a piece carries another onto red", "onto red, riders 1", 3),
    Lesson("red", "a piece carries two others onto red", "onto red, riders 2"),
    Lesson("turning", "a piece turns round at the edge", "edge ahead", 4),
    Lesson("turning", "a piece turns round at blue", "blue ahead", 4),
    Lesson("turning", "a piece turns round and lands on red", "turns round, onto red"),
    Lesson("turning", "a piece that has turned round moves again", "has turned", 2, "moves"),
    Lesson("turning", "a piece turns round with others on top", "turns round, has riders", 3),
    Lesson("turning", "a piece turns round and carries onto red", "turns round, carries, onto red"),
    Lesson("being blocked", "a piece is blocked both ways", "blocked", 4),
    Lesson("being blocked", "a piece with others on top is blocked", "blocked, has riders"),
    Lesson(
        "being blocked", "a piece that was blocked moves later", "was blocked, moves", 4, "blocked"
    ),
    Lesson("being blocked", "a piece starts on blue", "stands on blue"),
    Lesson(
        "the end", "the next moves would break up the stack that ends the game", "ends the game"
    ),
    Lesson("the end", "a move makes a stack of five or more", "makes five", 3),
]
# This lesson is not told by the facts of a move, but by a model of the mistake.
LATE_CHECK = len(LESSONS) - 2
(ChecksAtTurnEnd,) = WRONG_RULES["checked the height only at the end of a turn"]
RIMS = {"first row": (0, 0), "first column": (1, 0), "last row": (0, 1), "last column": (1, 1)}


def moves_of(lesson: Lesson, facts: NDArray[np.uint64]) -> NDArray[np.bool_]:
    wanted = np.uint64(slips.bits(lesson.moves.split(", ")))
    return np.asarray(facts & wanted == wanted)


def levels(records: slips.Records, bottom_only: bool) -> NDArray[np.int64]:
    """The last lesson that each game uses, but for LATE_CHECK."""
    facts, found = slips.facts_of(records, bottom_only, TURNS), np.zeros(len(records), np.int64)
    for i, lesson in enumerate(LESSONS):
        uses = moves_of(lesson, facts).any(axis=1) & (i != LATE_CHECK)
        if lesson.moves in RIMS:  # also by a piece that never has its move
            axis, is_last = RIMS[lesson.moves]
            places = records["pieces"][..., axis].T
            uses |= (places == (records["size"] if is_last else 1)).any(axis=0)
        if lesson.moves == "stands on blue":
            rows, columns = (records["pieces"][..., axis].astype(int) - 1 for axis in (0, 1))
            colours = records["board"][np.arange(len(records))[:, None], rows, columns]
            uses |= ((colours == BLUE) & (rows >= 0)).any(axis=1)
        found[uses] = i
    return found


def needs_prompt_check(game: Game, bottom_only: bool) -> bool:
    end = solve(game, TURNS, bottom_only)
    return ChecksAtTurnEnd(game, bottom_only).answer(end) != end


def level(game: Game, bottom_only: bool) -> int:
    """The last lesson that a game uses; -1 if it is too long for one."""
    if solve(game, TURNS, bottom_only) < 0:
        return -1
    by_facts = int(levels(slips.record_of(game), bottom_only)[0])
    return max(by_facts, LATE_CHECK * needs_prompt_check(game, bottom_only))


def spoilings(lesson: Lesson, in_detail: bool) -> NDArray[np.uint64]:
    """Each effect on the lesson's moves; in detail, on those of them that have one more trait."""
    facts = lesson.moves.split(", ")
    if facts == ["held"]:
        return slips.packed([("stays", "held")])
    details = [[x] for trait in slips.TRAITS for x in trait] if in_detail else [[]]
    ways = [[effect, *facts] for effect in slips.EFFECTS]
    if lesson.keeps_turn:
        sides = product(slips.TRAITS[0], ("edge ahead", "blue ahead"))
        ways = [["keeps its old direction", lesson.keeps_turn, *side] for side in sides]
    return slips.packed((*way, *more) for way, more in product(ways, details))


def candidates(dice: Dice, bottom_only: bool) -> list[list[Game]]:
    """By lesson. Early lessons need plain boards, and are very rare among random games."""
    found: list[list[slips.Records]] = [[] for _ in LESSONS]
    white = [(Shape(size, 4, 0, 0), 6_000_000) for size in (4, 5, 6, 7)]
    white += [(Shape(size, 6, 0, 0), 6_000_000) for size in (4, 5)]
    mixes = product((4, 5), (4, 5, 6), (0, 0.15), (0, 0.12))
    for shape, tries in white + [(Shape(*mix), 1_000_000) for mix in mixes]:
        records = slips.ending(dice, shape, tries, bottom_only, TURNS)
        by_level = levels(records, bottom_only)
        for i, kept in enumerate(found):
            kept.append(records[by_level == i][:CANDIDATES])
    games: list[list[Game]] = [[] for _ in LESSONS]
    for i, kept in enumerate(found):
        for game in map(slips.game_of, np.concatenate(kept)):
            games[max(i, LATE_CHECK * needs_prompt_check(game, bottom_only))].append(game)
    return games


def without_idle_colours(game: Game, bottom_only: bool) -> Game:
    """White, wherever that leaves the lesson, the answer and the slips that are exposed."""

    def essence(game: Game) -> tuple[int, int, bytes]:
        shown = slips.exposed(slips.record_of(game), bottom_only, spoiled).tobytes()
        return level(game, bottom_only), solve(game, TURNS, bottom_only), shown

    spoiled = spoilings(LESSONS[level(game, bottom_only)], in_detail=False)
    for cell in coloured_cells(game):
        plainer = whitened(game, [cell])
        game = plainer if essence(plainer) == essence(game) else game
    return game


def chosen(lesson: Lesson, games: list[Game], bottom_only: bool) -> Iterator[Game]:
    """Each exposes the most new effects, and then is small, and then shows the most new details."""

    def shown(in_detail: bool) -> dict[Game, set[object]]:
        spoiled = spoilings(lesson, in_detail)
        return {g: {*slips.exposed(slips.record_of(g), bottom_only, spoiled)} for g in games}

    effects, details, facings = shown(False), shown(True), dict[Game, set[object]]()
    for game in games:
        facts = slips.facts_of(slips.record_of(game), bottom_only, TURNS)[0]
        moves = np.bitwise_or.reduce(facts[moves_of(lesson, facts)])
        facings[game] = {way for way in slips.TRAITS[0] if int(moves) & slips.bits([way])}

    def worth(game: Game) -> tuple[int, ...]:
        size, count, _, end = measure(game, bottom_only)
        news = len(effects[game]), len(facings[game]), len(details[game])
        return news[0], news[1] > 0, -count, -size, news[2], -end

    left = [game for game in games if effects[game]]
    for taken in range(len(left)):
        best = max(left, key=worth)
        if taken >= lesson.games and not effects[best]:
            return
        yield best
        left.remove(best)
        for table in (effects, details, facings):
            table |= {game: table[game] - table[best] for game in left}


def lessons(bottom_only: bool) -> Iterator[tuple[Lesson, int, int, Game]]:
    """With the turn and the piece of the game's first move of that kind."""
    for lesson, games in zip(LESSONS, candidates(Dice("lessons"), bottom_only), strict=True):
        plain = (without_idle_colours(g, bottom_only) for g in chosen(lesson, games, bottom_only))
        for game in sorted(plain, key=lambda game: measure(game, bottom_only)):
            facts = slips.facts_of(slips.record_of(game), bottom_only, TURNS)[0]
            turn, piece = divmod(int(moves_of(lesson, facts).argmax()), len(game.pieces))
            yield lesson, turn + 1, piece + 1, game
