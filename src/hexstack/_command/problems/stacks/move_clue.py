"""The kind of move that occurs in every game that a solution fails.

A wrong program plays rightly until its first wrong move, so that move is in the right play of
each such game. The *suspects* are the sets of up to three facts that hold together of one move in
all of them. The rarest is the clue, once the other suspects have been given their chance: games
that have one of them, and not the clue, must pass. Any that fails removes suspects.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice
from math import ceil
from operator import and_, or_

from hexstack._command.dice import Dice
from hexstack._command.judge.clues import Clue, Lab
from hexstack._command.judge.verdict import Trial
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack.stacks import Game

from . import PIECES, SIZE
from .facts import in_words, moves_with_facts, single_facts, subsets, widened
from .games import Shape, ending_games

_MOST_FACTS, _ANY_FACT = 3, -1
_SHORT = 12  # turns; in a long game nearly every kind of move occurs
_POOL = 2000
_FIRST_TRIES = 40
_RATE_TRIES = 24
_RIVALS = 30
_NEARLY = 1.1
# A rival that is the true cause would be expected to fail this many of the games that it is given.
_EXPECTED_FAILURES = 5
_FEWEST_TRIES, _MOST_TRIES = 10, 60


def _short_games(dice: Dice, bottom_only: bool) -> Iterator[Game | None]:
    """With a None after each batch. One turn is too short for a slip to tell, so such games would
    pass whatever they lack."""
    while True:
        size = dice.choice([4, 4, 4, 5, 5, 6, dice.between(*SIZE)])
        pieces = dice.between(PIECES[0] + min(size - SIZE[0], 4), PIECES[1])
        blue = dice.choice([0.05, 0.15, 0.25])
        games = ending_games(dice, Shape(size, pieces, blue=blue), 40, bottom_only, _SHORT, first=2)
        yield from islice(games, 12)
        yield None


class _Inquiry:
    """Sets of the pool's games are integers, with a bit for each."""

    def __init__(self, lab: Lab[Game], dice: Dice, bottom_only: bool) -> None:
        self._lab, self._bottom_only = lab, bottom_only
        self._kinds = cache(self._kinds_of_move)
        self.games_with = cache(self._games_with)
        self._pool = list(
            islice(filter(None, lab.budget.in_time(_short_games(dice, bottom_only))), _POOL)
        )
        self._games_by_kind: Counter[int] = Counter()
        for i, game in enumerate(self._pool):
            for kind in self._kinds(game, _SHORT):
                self._games_by_kind[kind] |= 1 << i
        self._kinds_with = cache(lambda fact: {kind for kind in self._games_by_kind if kind & fact})
        lab.test(self._pool[:_FIRST_TRIES])
        shortest = min(lab.failures(), key=lambda trial: trial.expected[0] % 2000).case  # -1 last
        kinds = self._kinds(shortest, STATEMENT_TURNS)
        self._suspects = {some for kind in kinds for some in subsets(kind, _MOST_FACTS)}
        self._weighed = {shortest}

    def _kinds_of_move(self, game: Game, limit: int) -> set[int]:
        return {facts for _, _, facts in moves_with_facts(game, self._bottom_only, limit)}

    def _games_with(self, facts: int) -> int:
        kinds = reduce(and_, map(self._kinds_with, single_facts(facts) or [_ANY_FACT]))
        return reduce(or_, map(self._games_by_kind.__getitem__, kinds), 0)

    def is_common(self, facts: int) -> bool:
        return 2 * self.games_with(facts).bit_count() > len(self._pool)

    def occurs(self, facts: int, game: Game) -> bool:
        """The start is tried first, since playing a long game out is slow."""
        limits = (_SHORT, 8 * _SHORT, STATEMENT_TURNS)
        return any(kind & facts == facts for limit in limits for kind in self._kinds(game, limit))

    def _among(self, games: int) -> list[int]:
        return [i for i in range(len(self._pool)) if games >> i & 1]

    def _ranked_suspects(self) -> list[int]:
        """By the short failures, which say the most; `find` holds its choice to all of them."""
        for game in {f.case for f in self._lab.failures() if 0 < f.expected[0] <= _SHORT}:
            if game not in self._weighed:
                self._suspects = {facts for facts in self._suspects if self.occurs(facts, game)}
                self._weighed.add(game)

        def rarity(facts: int) -> tuple[float, int]:
            # A further fact must earn its place.
            return (self.games_with(facts).bit_count() + 1) * 1.1 ** facts.bit_count(), facts

        return sorted(self._suspects, key=rarity)

    def _tried(self, passed: bool) -> int:
        """The pool's games that passed, or that failed."""
        games = {trial.case for trial in self._lab.tester.tried.values() if trial.passed == passed}
        return sum(1 << i for i, game in enumerate(self._pool) if game in games)

    def find(self) -> int | None:
        lab, runs = self._lab, None
        while lab.budget.has_time():
            if runs != len(lab.tester.tried):  # only a run can change these
                passed, failed, failures = self._tried(True), self._tried(False), lab.failures()
                suspects, runs = self._ranked_suspects(), len(lab.tester.tried)
            if not suspects:
                return None
            facts = suspects[0]
            having = self.games_with(facts)
            untried = having & ~(passed | failed)
            tries = (having & (passed | failed)).bit_count()
            rate = (having & failed).bit_count() / max(tries, 1)
            if not all(self.occurs(facts, failure.case) for failure in failures):
                self._suspects.discard(suspects.pop(0))
            elif untried and (
                tries < _RATE_TRIES or (rate * tries < 6 and tries < 3 * _RATE_TRIES)
            ):
                lab.test(self._pool[i] for i in self._among(untried)[: _RATE_TRIES // 2])
            elif (
                rate * tries < 2
                or (games := self._challenges(facts, suspects, rate, passed)) is None
            ):  # too rare to be tested: a more general suspect may do
                self._suspects.discard(suspects.pop(0))
            elif lab.passes(games, len(games)):
                # Where few games tell the two apart, the wider is the safer to print.
                ours, wider = (self.games_with(f).bit_count() for f in (facts, widened(facts)))
                return widened(facts) if wider < _NEARLY * ours else facts
        return None

    def _is_wider(self, rival: int, facts: int) -> bool:
        """As "carries others" is than "carries exactly one other"."""
        ours, theirs = self.games_with(facts), self.games_with(rival)
        return rival.bit_count() <= facts.bit_count() and ours | theirs == theirs != ours

    def _challenges(
        self, facts: int, suspects: list[int], rate: float, passed: int
    ) -> list[Game] | None:
        """New games that have rivals and not the facts. None if a fact cannot be tested."""
        tries = min(max(ceil(_EXPECTED_FAILURES / rate), _FEWEST_TRIES), _MOST_TRIES)
        lacking = ((1 << len(self._pool)) - 1) & ~self.games_with(facts)
        wider = [facts ^ fact for fact in single_facts(facts)]
        wider += (rival for rival in suspects[1:_RIVALS] if self._is_wider(rival, facts))
        if any((self.games_with(rival) & lacking).bit_count() < tries for rival in wider):
            return None
        rivals = [self.games_with(rival) & lacking for rival in (*wider, *suspects[1:_RIVALS])]
        needs = {games: tries - (games & passed).bit_count() for games in rivals}
        # Games that lack a common move are the quiet ones, in which any slip shows less often.
        needs[lacking] = max(
            needs.get(lacking, 0), _MOST_TRIES if self.is_common(facts) else _FEWEST_TRIES
        )
        untried = [i for i in self._among(lacking) if self._lab.is_new(self._pool[i])]
        # Eventful games that serve many rivals come first, so that few runs will do.
        untried.sort(
            key=lambda i: (
                -sum(games >> i & 1 for games in rivals) * len(self._kinds(self._pool[i], _SHORT))
            )
        )
        chosen = []
        for i in untried:
            if served := [games for games, need in needs.items() if need > 0 and games >> i & 1]:
                chosen.append(self._pool[i])
                needs |= {games: needs[games] - 1 for games in served}
        return list(dict.fromkeys(chosen))


def move_clue(lab: Lab[Game], dice: Dice, bottom_only: bool, only_rare: bool) -> Clue[Game] | None:
    """Beside a clue about the game's size, a common move would only be a coincidence."""
    inquiry = _Inquiry(lab, dice, bottom_only)
    facts = inquiry.find()
    if facts is None or (only_rare and inquiry.is_common(facts)):
        return None

    def holds(failure: Trial[Game]) -> bool:
        return inquiry.occurs(facts, failure.case)

    def marks(game: Game) -> dict[tuple[int, int], str]:
        moves = moves_with_facts(game, bottom_only, STATEMENT_TURNS)
        places = ((turn, piece) for turn, piece, kind in moves if kind & facts == facts)
        return dict.fromkeys(islice(places, 3), "the clue points here")

    return Clue(f"It fails only when {in_words(facts)}.", holds, marks)
