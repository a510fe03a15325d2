"""Array types, and the index arithmetic that NumPy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

_PIECE = 2**18
_TABLE_PER_VALUE = 8  # past this, sorting was measured to be quicker than a table


def bounds_of(lengths: Ints | Bools | list[int]) -> Ints:
    """Where consecutive runs begin and end: [2, 3] gives [0, 2, 5]."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    bounds[1:] = lengths
    return np.cumsum(bounds, out=bounds)


def owners(bounds: Ints) -> Ints:
    """The run that each item is in: [0, 2, 5] gives [0, 0, 1, 1, 1]."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


def owners_at(bounds: Ints, items: Any) -> Any:
    """`owners(bounds)[items]` for one item or an array of them, without listing the rest."""
    return bounds.searchsorted(items, "right") - 1


def changes(values: Ints) -> Bools:
    """Where each run of equal values begins."""
    changed = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def distinct(values: Ints) -> Ints:
    """`np.unique(values)`, which hashes them, and is ten times slower where most differ."""
    ordered = np.sort(values)
    return ordered[changes(ordered)]


def stable_order(values: Ints) -> Ints:
    """A stable `argsort`. Sorting values with their places in the low bits is far quicker.

    >>> stable_order(np.array([7, -3, 7, 0])).tolist()
    [1, 3, 0, 2]
    """
    shift = len(values).bit_length()
    if max(-int(values.min(initial=0)), int(values.max(initial=0))) >> (63 - shift):
        return np.argsort(values, kind="stable")
    packed = np.left_shift(values, shift, dtype=np.int64)
    packed |= np.arange(len(values))
    packed.sort()
    packed &= (1 << shift) - 1
    return packed


def factorize(values: Ints) -> tuple[Ints, Ints]:
    """`np.unique(values, return_inverse=True)`, but quicker: by a table if their range is small."""
    least, most = int(values.min(initial=0)), int(values.max(initial=0))
    if most - least < _TABLE_PER_VALUE * len(values):
        offsets, seen = np.subtract(values, least, dtype=np.intp), np.zeros(most - least + 1, bool)
        seen[offsets] = True
        used, table = np.flatnonzero(seen), np.empty(len(seen), np.int32)
        table[used] = np.arange(len(used))
        return (used + least).astype(values.dtype), table.take(offsets).astype(np.intp)
    order = stable_order(values)
    ordered, places = values.take(order), np.empty(len(values), np.intp)
    firsts = changes(ordered)
    places[order] = bounds_of(firsts)[1:] - 1
    return ordered.compress(firsts), places


def occurrences(texts: Ints, values: Ints) -> Ints:
    """How often each value is in its text: [0, 0, 0, 1] and [7, 3, 7, 7] give [2, 1, 2, 1]."""
    _, back = factorize(texts * (values.max(initial=0) + np.int64(2)) + values)
    return np.bincount(back)[back]


def true_runs(which: Bools) -> Ints:
    """The start and stop of each run of true values, as rows."""
    return np.flatnonzero(np.diff(which, prepend=False, append=False)).reshape(-1, 2)


def places_in(keys: Ints, asked: Ints) -> Ints:
    """Where each of those asked for is among the sorted keys, or -1."""
    if not len(keys):
        return np.full(len(asked), -1)
    ordered, back = factorize(asked)  # sorted look-ups stay in the CPU cache
    places = np.minimum(keys.searchsorted(ordered), len(keys) - 1)
    return np.where(keys[places] == ordered, places, -1)[back]


def spans(starts: Ints, stops: Ints) -> Ints:
    """Every index of every range, end to end: [0, 7] to [2, 9] gives [0, 1, 7, 8]."""
    lengths = stops - starts
    bounds = bounds_of(lengths)
    indices = np.repeat(starts - bounds[:-1], lengths)
    indices += np.arange(bounds[-1])
    return indices


def sums(values: NDArray[Any], bounds: Ints) -> NDArray[Any]:
    """The total of each run along the first axis; an empty run gives 0."""
    if values.dtype == bool:
        return _flags_between(values, bounds)
    dtype = values.dtype if values.dtype.kind == "f" else np.int64
    totals = np.zeros((len(bounds) - 1, *values.shape[1:]), dtype)
    filled = np.diff(bounds) > 0
    totals[filled] = np.add.reduceat(values[: bounds[-1]], bounds[:-1][filled], dtype=dtype)
    return totals


def _flags_between(flags: Bools, bounds: Ints) -> Ints:
    """A piece at a time, since adding flags first copies them as whole numbers."""
    totals = np.zeros(len(bounds) - 1, np.int64)
    for start in range(bounds[0], bounds[-1], _PIECE):
        piece = flags[start : min(start + _PIECE, bounds[-1])].astype(np.int32)
        first, last = owners_at(bounds, start), bounds.searchsorted(start + len(piece))
        totals[first:last] += sums(piece, (bounds[first : last + 1] - start).clip(0, len(piece)))
    return totals


def shifted(values: NDArray[Any], by: int = 1, fill: Any = 0) -> NDArray[Any]:
    """Each item's neighbour `by` places before it, or after it if `by` is negative."""
    moved = np.roll(values, by)
    moved[slice(by) if by >= 0 else slice(by, None)] = fill
    return moved


def row_means(table: Floats) -> Floats:
    """As a column. For rows as short as a shelf's authors, this is far quicker than `mean`."""
    return np.einsum("ij->i", table)[:, None] / table.shape[1]


def softmax(scores: Floats) -> Floats:
    """From log odds to probabilities, along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
