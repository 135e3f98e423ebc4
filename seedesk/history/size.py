"""Which driver stands for the size of a project."""

import re

import numpy as np

from seedesk.history.columns import Column, Kind, Role
from seedesk.history.history import History
from seedesk.history.strays import stray_cells

LEAST_SPREAD = 0.15
"""A driver whose logarithm has a smaller standard deviation is a multiplier or a year, not a size."""
_SIZE = re.compile(
    r"size|point|loc\b|fp|ucp|größe|groesse|umfang|taille|tamaño|estimat|\best(?-i:[^a-z]|$)", re.I
)
_NO_SIZE = re.compile(r"team|staff|factor|adj(ustment)?$|\bper\b|/", re.I)
_NAME_BONUS = 0.25


def named_like_size(name: str) -> bool:
    return bool(_SIZE.search(name)) and not named_like_no_size(name)


def named_like_no_size(name: str) -> bool:
    return bool(_NO_SIZE.search(name))


def size_column(history: History) -> Column | None:
    """The wide, positive numeric driver that effort follows most closely; failing that, the own estimate.

    It is the default axis of plots and scales similar projects. No range depends on it.
    """
    log_effort = np.log(history.table[history.effort].to_numpy())
    best, best_score = history.past_own_estimate, 0.0
    for column in history.inputs:
        if column.kind != Kind.NUMERIC or column.role != Role.DRIVER:
            continue
        values = history.table[column.name].to_numpy()
        values = np.where(stray_cells(values[:, None])[:, 0], np.nan, values)
        known = values > 0
        if known.sum() < max(2, len(values) / 2) or (values < 0).any():
            continue
        logs = np.log(values[known])
        if logs.std() < LEAST_SPREAD or np.ptp(log_effort[known]) == 0:
            continue
        score = np.corrcoef(logs, log_effort[known])[0, 1] * known.mean()
        score += _NAME_BONUS * named_like_size(column.name)
        if score > best_score:
            best, best_score = column, score
    return best
