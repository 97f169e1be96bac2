"""Models that make two known mistakes at once, which the lessons' games must catch too."""

from collections.abc import Iterator
from itertools import combinations

from hexstack._command.problems.stacks.mistakes import Model
from hexstack._command.problems.stacks.rules import Play

_AND = ", and also "


def names_in(model: Model) -> list[str]:
    return model.name.split(_AND)


def combined(one: Model, other: Model) -> Iterator[Model]:
    """The models that make the mistakes of both. There is none if both change the same field."""
    right = Model("")
    changes = {
        field: getattr(other, field)
        for field in ("limit", "other_rule", "offset", "for_no_end")
        if getattr(other, field) != getattr(right, field)
    }
    if one.name == other.name:
        return
    if any(getattr(one, field) != getattr(right, field) for field in changes):
        return
    name, misreadings = one.name + _AND + other.name, one.misreadings + other.misreadings
    both = one._replace(name=name, misreadings=misreadings, **changes)
    if other.rules is Play or issubclass(one.rules, other.rules):
        yield both
    elif issubclass(other.rules, one.rules):
        yield both._replace(rules=other.rules)
    else:  # where both override the same step, either may come first
        for bases in ((one.rules, other.rules), (other.rules, one.rules)):
            yield both._replace(rules=type("Both", bases, {}))


def pairs_of(models: list[Model]) -> Iterator[Model]:
    for one, other in combinations(models, 2):
        yield from combined(one, other)
