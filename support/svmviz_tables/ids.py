"""Whether a column's whole numbers name its rows, judged by the numbers and not by its name."""

from enum import IntEnum

import numpy as np

FEW_ROWS = 20  # Below this, a pattern in a column may be chance, or typed by hand.


class Verdict(IntEnum):
    MEASUREMENTS = 0
    IN_DOUBT = 1
    IDS = 2


def judge(values: np.ndarray, *, leading: bool) -> Verdict:
    """values: whole numbers, in the file's order. leading: no column of numbers comes before."""
    if len(values) < 3 or values.min() < 0 or values.max() >= 1e20:
        return Verdict.MEASUREMENTS
    return max(_counter(values), _restarting_counter(values), _long_numbers(values, leading))


def are_years(values: np.ndarray) -> bool:
    return bool(values.min() >= 1800 and values.max() <= 2100)


def is_short_counter(values: np.ndarray, *, leading: bool) -> bool:
    """Whether a few numbers count rows: in any order with no gap, or upwards with some."""
    rows, low = len(values), values.min()
    starts_as_one = low in (0, 1) or (leading and low >= 100 and not are_years(values))
    steps = np.diff(values)
    complete = rows >= 4 and np.all(np.diff(np.sort(values)) == 1)
    with_gaps = rows >= 8 and np.all(steps > 0) and np.mean(steps == 1) > 0.5
    return bool(starts_as_one and (complete or with_gaps))


def _counter(values: np.ndarray) -> Verdict:
    """Measurements that lie close together repeat by chance, and a counter does not."""
    rows, distinct = len(values), np.unique(values)
    repeats, steps = rows - len(distinct), np.diff(distinct)
    if rows < FEW_ROWS or repeats > rows / 10:
        return Verdict.MEASUREMENTS
    places = np.ptp(values) + 1
    by_chance = rows + places * np.expm1(-rows / places)
    too_few_repeats = by_chance >= 7 and repeats <= by_chance / 10
    in_order = bool(np.all(np.diff(values) > 0) or np.all(np.diff(values) < 0))
    consecutive = np.mean(steps == 1) > (0.5 if in_order else 0.75) and repeats <= rows / 50
    if consecutive or too_few_repeats:
        # A counter starts near 0 or 100. A table can also have one row for each age, or each year.
        like_a_scale = are_years(values) or (distinct[0] % 100 >= 10 and distinct[-1] <= 300)
        return Verdict.IN_DOUBT if like_a_scale else Verdict.IDS
    evenly_spaced = np.mean(steps == np.median(steps)) > 0.8
    rises_from_one = in_order and distinct[0] < 10
    return Verdict.IN_DOUBT if evenly_spaced or rises_from_one else Verdict.MEASUREMENTS


def _restarting_counter(values: np.ndarray) -> Verdict:
    """Row numbers start again after long runs. Months, or a grid's columns, do after short ones."""
    steps = np.diff(values)
    runs, length = 1 + np.sum(steps < 0), len(np.unique(values))
    if len(values) < FEW_ROWS or runs == 1 or np.mean(steps == 1) < 0.75 or values.min() > 1:
        return Verdict.MEASUREMENTS
    if length >= 7 * runs:
        return Verdict.IDS
    return Verdict.IN_DOUBT if length >= 5 * runs else Verdict.MEASUREMENTS


def _long_numbers(values: np.ndarray, leading: bool) -> Verdict:
    """Issued numbers have one length, and often an order. Large amounts differ in length."""
    rows, distinct = len(values), np.unique(values)
    if len(distinct) <= max(2, 0.8 * rows) or are_years(values):
        return Verdict.MEASUREMENTS
    lengths = np.floor(np.log10(np.maximum(values, 1))) + 1
    digits = np.median(lengths)
    one_length = np.all(lengths == digits)
    steps = np.diff(values)
    in_order = rows >= 6 and max(np.mean(steps >= 0), np.mean(steps <= 0)) >= 0.9
    clustered = rows * np.median(np.diff(distinct)) < distinct[0] / 10
    rounded = np.mean(values % 10 == 0) >= 0.5
    if digits >= 6 and in_order and clustered:
        # Pressures in pascals are clustered too, but they crowd round their middle.
        crowded = np.ptp(np.percentile(values, [25, 75])) < 0.4 * np.ptp(values)
        return Verdict.IN_DOUBT if digits == 6 and crowded else Verdict.IDS
    if rounded:
        return Verdict.MEASUREMENTS
    if digits >= 7 and one_length:
        return Verdict.IDS if in_order or leading else Verdict.IN_DOUBT
    if digits >= 7:
        doubtful = in_order and np.mean(lengths == digits) >= 0.8
    elif digits >= 6:
        in_blocks = clustered and rows >= FEW_ROWS and np.diff(distinct).max() > np.ptp(values) / 2
        doubtful = one_length and (in_order or in_blocks)
    else:
        doubtful = digits >= 4 and rows >= FEW_ROWS and in_order and clustered
    return Verdict.IN_DOUBT if doubtful else Verdict.MEASUREMENTS
