"""Finds facts that hold of one move in every game that a solution fails.

A wrong solution plays correctly until its first wrong move. So that move also occurs in the correct
play of each failed game. A *suspect* is a set of up to three facts (see facts.py) that hold
together of one move in every failed game, such as "turns round" with "lands on red".

The suspect that occurs in the fewest random games is tested first. The judge runs new games that do
not contain such a move, but do contain the other suspects. If the solution passes them all,
the suspect becomes the clue. If a game fails, it rules out that suspect and others, and the search
goes on.
"""

from collections import Counter
from functools import cache, reduce
from itertools import islice
from math import ceil, inf
from operator import and_, or_
from typing import NamedTuple

from hexstack._command.dice import Dice
from hexstack._command.judge.findings import Clue, Marks
from hexstack._command.judge.lab import Lab
from hexstack._command.judge.verdict import Trial
from hexstack._common.game_limits import STATEMENT_TURNS
from hexstack.stacks import Game

from .facts import (
    facts_named,
    has_all,
    in_words,
    kinds_of_move,
    moves_with_facts,
    single_facts,
    subsets,
    widened,
)
from .games import SHORT, short_games

Facts = int  # a bit mask of facts
GameSet = int  # a bit mask of the pool's games

_MOST_FACTS = 3
_ANY_FACT = -1  # a mask with every bit set
_POOL_SIZE = 2000
_FIRST_RUNS = 40
# Counts of games within this factor are taken as equal, and the simpler suspect is then preferred.
_NEARLY = 1.1

# To measure how often a suspect's games fail, they are run in batches: at least _FEWEST_RATE_RUNS,
# and then on until _ENOUGH_FAILURES have failed or _MOST_RATE_RUNS have run.
_BATCH, _FEWEST_RATE_RUNS, _MOST_RATE_RUNS = 12, 24, 72
_ENOUGH_FAILURES = 6
_FEWEST_FAILURES = 2  # with fewer, the rate is unknown

# A suspect is tested against its *rivals*, the next suspects in rank. Each rival gets enough games
# that _EXPECTED_FAILURES of them would fail if that rival were the true cause.
_MOST_RIVALS = 29
_EXPECTED_FAILURES = 5
_FEWEST_GAMES_PER_RIVAL, _MOST_GAMES_PER_RIVAL = 10, 60
_MOST_MARKS = 3
_ON_RED = facts_named("lands on red")
_IN_A_STACK = facts_named("carries others"), facts_named("stands on other pieces")


class _Pool:
    """Short random games for experiments, indexed by the kinds of move that they contain."""

    def __init__(self, games: list[Game], bottom_only: bool) -> None:
        self.games = games
        self.everything: GameSet = (1 << len(games)) - 1
        self.kinds_in = cache(lambda game, turns: kinds_of_move(game, bottom_only, turns))
        self.having = cache(self._having)
        self._by_kind: Counter[Facts] = Counter()
        for i, game in enumerate(games):
            for kind in self.kinds_in(game, SHORT):
                self._by_kind[kind] |= 1 << i
        self._kinds_with = cache(lambda fact: {kind for kind in self._by_kind if kind & fact})

    def _having(self, facts: Facts) -> GameSet:
        """The games in which one move has all these facts."""
        kinds = reduce(and_, map(self._kinds_with, single_facts(facts) or [_ANY_FACT]))
        return reduce(or_, (self._by_kind[kind] for kind in kinds), 0)

    def count(self, facts: Facts) -> int:
        return self.having(facts).bit_count()

    def is_common(self, facts: Facts) -> bool:
        return self.count(facts) > len(self.games) / 2

    def occurs(self, facts: Facts, game: Game) -> bool:
        """For any game. Its start is tried first, since playing a long game to its end is slow."""
        lengths = (SHORT, 8 * SHORT, STATEMENT_TURNS)
        kinds = (kind for turns in lengths for kind in self.kinds_in(game, turns))
        return any(has_all(kind, facts) for kind in kinds)

    def indices(self, games: GameSet) -> list[int]:
        return [i for i in range(len(self.games)) if games >> i & 1]

    def set_of(self, games: set[Game]) -> GameSet:
        return sum(1 << i for i, game in enumerate(self.games) if game in games)


class _Results(NamedTuple):
    """What the runs so far have shown."""

    passed: GameSet
    failed: GameSet
    failures: list[Trial[Game]]  # also on games outside the pool


class _Inquiry:
    def __init__(self, lab: Lab[Game], pool: _Pool) -> None:
        self._lab, self._pool = lab, pool
        lab.test(pool.games[:_FIRST_RUNS])
        shortest = min(lab.failures(), key=_turns).case
        kinds = pool.kinds_in(shortest, STATEMENT_TURNS)
        self._suspects = {facts for kind in kinds for facts in subsets(kind, _MOST_FACTS)}
        self._applied = {shortest}  # the failed games that the suspects are known to occur in

    def find(self) -> Facts | None:
        """Each round runs more games for the best suspect that can be tested."""
        while self._lab.budget.has_time():
            results, suspects = self._results(), self._ranked_suspects()
            for rank, facts in enumerate(suspects):
                if not self._lab.budget.has_time():
                    return None
                if not all(self._pool.occurs(facts, trial.case) for trial in results.failures):
                    self._suspects.remove(facts)
                    continue
                if games := self._games_to_measure(facts, results):
                    self._lab.test(games)
                    break
                rivals = suspects[rank + 1 : rank + 1 + _MOST_RIVALS]
                challenges = self._challenges(facts, rivals, results)
                if challenges is None:  # too rare to be tested; a more general suspect may do
                    self._suspects.remove(facts)
                    continue
                if self._lab.passes(challenges, len(challenges)):
                    return self._widened_if_alike(facts)
                break
            else:
                return None  # no suspect is left
        return None

    def needs_red_too(self, facts: Facts) -> bool:
        """Whether the suspect's games fail only if a piece also lands on red, in another move.

        Red can put a stack in the wrong order, which shows only when a piece moves from that stack.
        """
        pool, results = self._pool, self._results()
        is_from_a_stack = any(not pool.having(facts) & ~pool.having(fact) for fact in _IN_A_STACK)
        if facts & _ON_RED or not is_from_a_stack:
            return False
        if not all(pool.occurs(_ON_RED, failure.case) for failure in results.failures):
            return False
        others = [pool.games[i] for i in pool.indices(pool.having(facts) & ~pool.having(_ON_RED))]
        return not self._lab.first_failure(others[: self._quota(facts, results)])

    def _results(self) -> _Results:
        trials = self._lab.tried.values()
        return _Results(
            passed=self._pool.set_of({trial.case for trial in trials if trial.passed}),
            failed=self._pool.set_of({trial.case for trial in trials if not trial.passed}),
            failures=self._lab.failures(),
        )

    def _ranked_suspects(self) -> list[Facts]:
        """The rarest first. Only short failed games are searched here: they rule out the most."""
        short = {trial.case for trial in self._lab.failures() if _turns(trial) <= SHORT}
        for game in short - self._applied:
            self._suspects = {facts for facts in self._suspects if self._pool.occurs(facts, game)}
        self._applied |= short

        def rank(facts: Facts) -> tuple[float, Facts]:
            # Each further fact counts against a suspect, so it must make the suspect clearly rarer.
            return (self._pool.count(facts) + 1) * _NEARLY ** facts.bit_count(), facts

        return sorted(self._suspects, key=rank)

    def _runs_and_failures(self, facts: Facts, results: _Results) -> tuple[int, int]:
        games = self._pool.having(facts)
        runs = (games & (results.passed | results.failed)).bit_count()
        return runs, (games & results.failed).bit_count()

    def _games_to_measure(self, facts: Facts, results: _Results) -> list[Game]:
        """The next batch of games with this suspect, or none once its failure rate is known."""
        runs, failures = self._runs_and_failures(facts, results)
        if runs >= _MOST_RATE_RUNS or (runs >= _FEWEST_RATE_RUNS and failures >= _ENOUGH_FAILURES):
            return []
        not_run = self._pool.having(facts) & ~(results.passed | results.failed)
        return [self._pool.games[i] for i in self._pool.indices(not_run)[:_BATCH]]

    def _quota(self, facts: Facts, results: _Results) -> int | None:
        """How many games must pass to rule out a rival. None if the failure rate is unknown."""
        runs, failures = self._runs_and_failures(facts, results)
        if failures < _FEWEST_FAILURES:
            return None
        quota = ceil(_EXPECTED_FAILURES * runs / failures)
        return min(max(quota, _FEWEST_GAMES_PER_RIVAL), _MOST_GAMES_PER_RIVAL)

    def _challenges(
        self, facts: Facts, rivals: list[Facts], results: _Results
    ) -> list[Game] | None:
        """New games that lack the suspect and contain its rivals. None if there are too few."""
        pool = self._pool
        if (quota := self._quota(facts, results)) is None:
            return None
        lacking = pool.everything & ~pool.having(facts)

        # The clue claims that each of its facts matters, so every wider suspect must be ruled out.
        wider = [facts & ~fact for fact in single_facts(facts)]
        wider += [rival for rival in rivals if self._is_wider(rival, facts)]
        if any((pool.having(rival) & lacking).bit_count() < quota for rival in wider):
            return None

        groups = [pool.having(rival) & lacking for rival in (*wider, *rivals)]
        needs = {group: quota - (group & results.passed).bit_count() for group in groups}
        for group in groups[: len(wider)]:  # a wider cause is the usual way for a clue to be false
            needs[group] = 2 * quota - (group & results.passed).bit_count()
        # Little happens in a game that lacks a common move, so more such games are needed.
        in_total = _MOST_GAMES_PER_RIVAL if pool.is_common(facts) else _FEWEST_GAMES_PER_RIVAL
        needs[lacking] = max(needs.get(lacking, 0), in_total)
        return self._games_for(needs, lacking, groups)

    def _games_for(
        self, needs: dict[GameSet, int], candidates: GameSet, groups: list[GameSet]
    ) -> list[Game]:
        """New games, until each set in `needs` has its number. `groups` has each rival's games."""
        pool = self._pool

        def usefulness(i: int) -> int:
            """Eventful games that count for many rivals come first, so that few runs will do."""
            rivals_served = sum(group >> i & 1 for group in groups)
            return rivals_served * len(pool.kinds_in(pool.games[i], SHORT))

        new = [i for i in pool.indices(candidates) if self._lab.is_new(pool.games[i])]
        chosen = []
        for i in sorted(new, key=usefulness, reverse=True):
            if served := [group for group, need in needs.items() if need > 0 and group >> i & 1]:
                chosen.append(pool.games[i])
                for group in served:
                    needs[group] -= 1
        return list(dict.fromkeys(chosen))

    def _is_wider(self, rival: Facts, facts: Facts) -> bool:
        """For example, "carries others" is wider than "carries exactly one other"."""
        ours, theirs = self._pool.having(facts), self._pool.having(rival)
        has_ours_and_more = ours & theirs == ours and theirs != ours
        return has_ours_and_more and rival.bit_count() <= facts.bit_count()

    def _widened_if_alike(self, facts: Facts) -> Facts:
        """If few games tell a suspect from its wider form, the wider form is safer to print."""
        wider = widened(facts)
        return wider if self._pool.count(wider) < _NEARLY * self._pool.count(facts) else facts


def _turns(trial: Trial[Game]) -> float:
    """The length of the trial's game."""
    (answer,) = trial.expected
    return answer if answer > 0 else inf


def move_clues(lab: Lab[Game], dice: Dice, bottom_only: bool) -> list[Clue[Game]]:
    games = filter(None, lab.budget.in_time(short_games(dice, bottom_only)))
    pool = _Pool(list(islice(games, _POOL_SIZE)), bottom_only)
    inquiry = _Inquiry(lab, pool)
    found = inquiry.find()
    if found is None:
        return []

    def clue(facts: Facts, sentence: str) -> Clue[Game]:
        def marks(game: Game) -> Marks:
            moves = moves_with_facts(game, bottom_only, STATEMENT_TURNS)
            places = ((turn, piece) for turn, piece, kind in moves if has_all(kind, facts))
            return dict.fromkeys(islice(places, _MOST_MARKS), "a clue describes this move")

        words = sentence.format(in_words(facts))
        return Clue(words, lambda failure: pool.occurs(facts, failure.case), marks)

    every = "Every game that it fails has a move in which {}."
    if inquiry.needs_red_too(found):
        also = (
            "Each of those games also has a move in which {}. Check both moves. If the move onto "
            "red puts a stack in the wrong order, nothing looks wrong until its pieces move again."
        )
        return [clue(_ON_RED, every), clue(found, also)]
    where = "The mistake is in that move, or in an earlier move whose effect first shows there."
    return [clue(found, f"{every} {where}")]
