"""A student's solution in which any set of mistakes can be switched on.

It shares no code with the judge's models, and it has mistakes that the judge has no name for.
"""

from functools import cache
from itertools import combinations

from runners import problem_named

from hexstack._command.problems.stacks.lessons import TOPIC_OF

# Each mistake, and the lessons whose words it breaks (model-labelled).
MISTAKES = {
    "up for down": ["one turn"],
    "clockwise directions": ["one turn"],
    "column first": ["one turn"],
    "board transposed": ["board"],
    "board shifted": ["board"],
    "last piece skipped": ["one turn"],
    "counts from 0": ["one turn"],
    "more than four": ["one turn", "ends with five"],
    "height before the move": ["one turn", "ends in mid-turn", "ends at once"],
    "ends with all pieces": ["fifth piece"],
    "counts meetings": ["two stacks"],
    "counts all stacks": ["two stacks"],
    "looks at the last mover only": ["ends in mid-turn"],
    "looks at the last landing only": ["ends in mid-turn"],
    "never carries": ["carries one"],
    "carries one only": ["carries two"],
    "carried keep their cell": ["leaves one", "not at the bottom"],
    "carried take its direction": ["leaves one", "bottom after red"],
    "carried stay too": ["carries one", "leaves two", "not at the bottom"],
    "takes the whole stack": ["leaves one"],
    "clears the old cell": ["leaves one"],
    "goes underneath": ["carries one"],
    "reverses on white": ["leaves one", "not at the bottom"],
    "other problem": ["leaves one", "not at the bottom"],
    "no first row": ["first row"],
    "no first column": ["first column"],
    "no last row": ["last row"],
    "no last column": ["last column"],
    "red is a wall": ["onto red"],
    "never reverses": ["carries onto red", "bottom after red"],
    "reverses the whole stack": ["joins on red"],
    "reverses those there too": ["joins on red"],
    "reverses by the old cell": ["from red", "carries onto red"],
    "red goes underneath": ["joins on red"],
    "carried keep their cell on red": ["carries onto red", "bottom after red"],
    "turns and stays": ["edge", "blue"],
    "stops at the edge": ["edge"],
    "wraps at the top": ["edge"],
    "blue is white": ["blue"],
    "turns by two": ["edge", "blue"],
    "never turns up": ["edge", "blue"],
    "forgets its direction": ["keeps direction"],
    "forgets its direction at the edge": ["keeps direction"],
    "turns the carried": ["turns and carries"],
    "turns and drops the carried": ["turns and carries"],
    "no red after turning": ["turns and reverses"],
    "turns back": ["was blocked"],
    "turns back, edge behind": ["was blocked"],
    "turns back, blue behind": ["was blocked"],
    "turns back, edge ahead": ["was blocked"],
    "enters blue behind": ["blocked"],
    "falls off behind": ["blocked"],
    "hangs when blocked": ["blocked"],
    "stuck on blue": ["starts on blue"],
    "counts the blue cell": ["piece on blue ahead"],
    "looks after the turn": ["ends in mid-turn", "ends at once"],
    "exactly four": ["ends with five"],
    "four or five": ["ends with five"],
    "no end from a stack": ["ends from a stack"],
    "no end on red": ["ends on red"],
    "no end after turning": ["ends after turning"],
}


def is_right(game, answer, bottom_only, mistakes):
    """Whether the solution prints `answer`, which is a turn. A crash or a hang is wrong."""
    try:
        return _Player(game, bottom_only, mistakes).play(answer + 1) == answer
    except (LookupError, ValueError, RecursionError):
        return False


@cache
def taught(name):
    """Each game of the lessons, in order, with its lesson's key and its marked moves."""
    stored = problem_named(name)._stored
    return {game: row.lesson_game for game, row in stored.items() if row.lesson_game}


@cache
def lesson_games(name):
    """Each game of the lessons, in order, with its answer and its lesson's key."""
    answers = problem_named(name).answers
    return [(game, answers(game)[0], key) for game, (key, _) in taught(name).items()]


def first_failed_lesson(name, mistakes):
    for game, answer, key in lesson_games(name):
        if not is_right(game, answer, name == "stacks-bottom", mistakes):
            return key
    return None


def false_topics(name, count):
    """The sets of `count` mistakes that fail a lesson whose topic has none of them."""
    found = []
    for mistakes in combinations(MISTAKES, count):
        failed = first_failed_lesson(name, mistakes)
        topics = {TOPIC_OF[key] for mistake in mistakes for key in MISTAKES[mistake]}
        if failed and TOPIC_OF[failed] not in topics:
            found.append(mistakes)
    return found


class _Player:
    def __init__(self, game, bottom_only, mistakes):
        self.has, self.n = set(mistakes), game.size
        self.bottom_only = bottom_only != ("other problem" in self.has)
        self.board = list(
            zip(*game.board, strict=True) if "board transposed" in self.has else game.board
        )
        if "board shifted" in self.has:
            self.board = [[*row[1:], 0] for row in [*self.board[1:], [0] * self.n]]
        self.steps = [(0, 1), (0, -1), (-1, 0), (1, 0)]
        if "clockwise directions" in self.has:
            self.steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        if "up for down" in self.has:
            self.steps[2:] = self.steps[3], self.steps[2]
        self.at = [(r - 1, c - 1) for r, c, _ in game.pieces]
        if "column first" in self.has:
            self.at = [(c, r) for r, c in self.at]
        self.way = [way - 1 for *_, way in game.pieces]
        self.meetings, self.last_landing = 0, None
        self.piles = {cell: [i] for i, cell in enumerate(self.at)}

    def is_outside(self, r, c):
        top, left = int("no first row" in self.has), int("no first column" in self.has)
        if "wraps at the top" in self.has:
            top = -1
        bottom, right = (
            self.n - ("no last row" in self.has),
            self.n - ("no last column" in self.has),
        )
        return not (top <= r < bottom and left <= c < right)

    def is_shut(self, r, c):
        if self.is_outside(r, c):
            return True
        if self.board[r][c] == 1:
            return "red is a wall" in self.has
        return self.board[r][c] == 2 and "blue is white" not in self.has

    def ahead(self, i, way):
        return self.at[i][0] + self.steps[way][0], self.at[i][1] + self.steps[way][1]

    def turn_round(self, i, load):
        """The cell to move to, or None."""
        has, old = self.has, self.way[i]
        at_edge = self.is_outside(*self.ahead(i, old))
        if at_edge and "stops at the edge" in has:
            return None
        new = (old + 2) % 4 if "turns by two" in has else old ^ 1
        if old == 3 and "never turns up" in has:
            new = old
        if "turns the carried" in has:
            for j in load[1:]:
                self.way[j] ^= 1
        forgets = "forgets its direction" in has
        if not (forgets or (at_edge and "forgets its direction at the edge" in has)):
            self.way[i] = new
        to = self.ahead(i, new)
        if not self.is_shut(*to):
            return None if "turns and stays" in has else to
        edge_behind = self.is_outside(*to)
        if "hangs when blocked" in has or (edge_behind and "falls off behind" in has):
            raise RecursionError
        if not edge_behind and "enters blue behind" in has:
            return to
        ways = {
            "turns back",
            "turns back, edge behind" if edge_behind else "turns back, blue behind",
        }
        if ways & has or (at_edge and "turns back, edge ahead" in has):
            self.way[i] = old
        return None

    def move(self, i):
        """The height that the solution then sees."""
        has, source = self.has, self.at[i]
        here = self.piles[source]
        level = here.index(i)
        if self.bottom_only and level:
            return 0
        if "stuck on blue" in has and self.board[source[0]][source[1]] == 2:
            return 0
        load = here[0 if "takes the whole stack" in has else level :]
        to = self.ahead(i, self.way[i])
        if "counts the blue cell" in has and len(load + self.piles.get(to, [])) >= 4:
            is_blue = not self.is_outside(*to) and self.is_shut(*to)
            if is_blue:
                return 4
        if turned := self.is_shut(*to):
            to = self.turn_round(i, load)
        if to is None:
            return 0
        if "never carries" in has or (turned and "turns and drops the carried" in has):
            load = [i]
        if "carries one only" in has:
            load = load[:2]
        left = [i] if "carried stay too" in has else load
        self.piles[source] = (
            [] if "clears the old cell" in has else [j for j in here if j not in left]
        )
        red = self.board[to[0]][to[1]] == 1
        self.meetings += bool(self.piles.get(to))
        self.land(to, load, red, turned, source)
        self.last_landing = to
        is_stale = "carried keep their cell" in has
        for j in [i] if is_stale or (red and "carried keep their cell on red" in has) else load:
            self.at[j] = to
            if "carried take its direction" in has:
                self.way[j] = self.way[i]
        if (red and "no end on red" in has) or (turned and "no end after turning" in has):
            return 0
        return 0 if level == 2 and "no end from a stack" in has else len(self.piles[to])

    def land(self, to, load, red, turned, source):
        has, there = self.has, self.piles.get(to, [])
        flips = red or "reverses on white" in has
        if "reverses by the old cell" in has:
            flips = self.board[source[0]][source[1]] == 1 or (flips and not red)
        if red and ("never reverses" in has or (turned and "no red after turning" in has)):
            flips = False
        if red and "reverses those there too" in has:
            there = there[::-1]
        if flips and red and "reverses the whole stack" in has:
            self.piles[to] = (there + load)[::-1]
            return
        load = load[::-1] if flips else load
        is_under = "goes underneath" in has or (red and "red goes underneath" in has)
        self.piles[to] = load + there if is_under else there + load

    def is_full(self, height):
        if "ends with all pieces" in self.has:
            return height == len(self.at)
        if "counts meetings" in self.has:
            return self.meetings >= 3
        if "counts all stacks" in self.has:
            return sum(len(pile) for pile in self.piles.values() if len(pile) > 1) >= 4
        if "more than four" in self.has:
            return height > 4
        if "exactly four" in self.has:
            return height == 4
        return height in (4, 5) if "four or five" in self.has else height >= 4

    def play(self, last_turn):
        has = self.has
        looks_late = has & {"looks after the turn", "looks at the last landing only"}
        for turn in range(1, last_turn + 1):
            printed = turn - 1 if "counts from 0" in has else turn
            for i in range(len(self.at) - ("last piece skipped" in has)):
                before = len(self.piles[self.at[i]])
                height = self.move(i)
                if "height before the move" in has:
                    height = before
                if "looks at the last mover only" in has and i < len(self.at) - 1:
                    continue
                if not looks_late and self.is_full(height):
                    return printed
            heights = map(len, self.piles.values())
            if "looks at the last landing only" in has:
                heights = [len(self.piles.get(self.last_landing, []))]
            if looks_late and any(map(self.is_full, heights)):
                return printed
        return -1
