"""A student's solution in which any set of mistakes can be switched on.

It shares no code with the judge's models, and it has mistakes that the judge has no name for.
"""

from itertools import combinations

BASIC, CARRYING, OUTER = "basic moves", "carrying", "outer rows and columns"
RED, TURNING, BLOCKED = "red cells", "turning round", "being blocked"
ON_BLUE, SIMPLE_END, END = "starting on blue", "simple endings", "other endings"

# Each mistake, and the topics of the lessons that may be blamed for it.
MISTAKES = {
    "up for down": [BASIC],
    "clockwise directions": [BASIC],
    "column first": [BASIC],
    "board transposed": [BASIC],
    "board shifted": [BASIC],
    "last piece skipped": [BASIC],
    "counts from 0": [BASIC, END],
    "more than four": [BASIC, END],
    "height before the move": [BASIC, SIMPLE_END, END],
    "ends with all pieces": [SIMPLE_END],
    "counts meetings": [SIMPLE_END],
    "counts all stacks": [SIMPLE_END],
    "looks at the last mover only": [SIMPLE_END],
    "never carries": [CARRYING],
    "carries one only": [CARRYING],
    "carried keep their cell": [CARRYING],
    "carried take its direction": [CARRYING, RED],  # in stacks-bottom, it shows only after red
    "carried stay too": [CARRYING],
    "takes the whole stack": [CARRYING],
    "clears the old cell": [CARRYING],
    "goes underneath": [CARRYING],
    "reverses on white": [CARRYING],
    "other problem": [CARRYING],
    "no first row": [OUTER],
    "no first column": [OUTER],
    "no last row": [OUTER],
    "no last column": [OUTER],
    "red is a wall": [RED],
    "never reverses": [RED],
    "reverses the whole stack": [RED],
    "reverses those there too": [RED],
    "reverses by the old cell": [RED],
    "red goes underneath": [RED],
    "carried keep their cell on red": [RED],
    "turns and stays": [TURNING],
    "stops at the edge": [TURNING],
    "wraps at the top": [TURNING],
    "blue is white": [TURNING],
    "turns by two": [TURNING],
    "never turns up": [TURNING],
    "forgets its direction": [TURNING],
    "forgets its direction at the edge": [TURNING],
    "turns the carried": [TURNING],
    "turns and drops the carried": [TURNING],
    "no red after turning": [TURNING],
    "turns back": [BLOCKED],
    "turns back, edge behind": [BLOCKED],
    "turns back, blue behind": [BLOCKED],
    "turns back, edge ahead": [BLOCKED],
    "enters blue behind": [BLOCKED],
    "falls off behind": [BLOCKED],
    "hangs when blocked": [BLOCKED],
    "stuck on blue": [ON_BLUE],
    "counts the blue cell": [ON_BLUE],
    "looks after the turn": [SIMPLE_END, END],
    "exactly four": [END],
    "four or five": [END],
    "no end from a stack": [END],
    "no end on red": [END],
    "no end after turning": [END],
}


def is_right(game, answer, bottom_only, mistakes):
    """Whether the solution prints `answer`, which is a turn. A crash or a hang is wrong."""
    try:
        return _Player(game, bottom_only, mistakes).play(answer + 1) == answer
    except (LookupError, ValueError, RecursionError):
        return False


def first_failed_topic(lesson_games, bottom_only, mistakes):
    for game, answer, topic in lesson_games:
        if not is_right(game, answer, bottom_only, mistakes):
            return topic
    return None


def false_lessons(lesson_games, bottom_only, count):
    """The sets of `count` mistakes that fail a lesson whose topic has none of them."""
    found = []
    for mistakes in combinations(MISTAKES, count):
        topic = first_failed_topic(lesson_games, bottom_only, mistakes)
        if topic and not any(topic in MISTAKES[mistake] for mistake in mistakes):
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
        self.meetings = 0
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
        for turn in range(1, last_turn + 1):
            printed = turn - 1 if "counts from 0" in has else turn
            for i in range(len(self.at) - ("last piece skipped" in has)):
                before = len(self.piles[self.at[i]])
                height = self.move(i)
                if "height before the move" in has:
                    height = before
                if "looks at the last mover only" in has and i < len(self.at) - 1:
                    continue
                if "looks after the turn" not in has and self.is_full(height):
                    return printed
            heights = map(len, self.piles.values())
            if "looks after the turn" in has and any(map(self.is_full, heights)):
                return printed
        return -1
