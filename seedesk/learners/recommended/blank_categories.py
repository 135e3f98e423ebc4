"""How the recommended model reads a blank category."""

import numpy as np

from seedesk.history.drivers import MISSING, Floats, Integers

_FEW, _MANY = 2, 10
_COMMON = 0.1


def blank_as_level(categorical: Integers) -> Floats:
    """(r,) from 0 to 1: how far a blank in each past category counts as a level of its own.

    Where blanks are common they can mean something, such as "unassigned". A few mean only that nobody filled
    the cell in, and the projects that have them say nothing of a new project with a blank.
    """
    blanks = (categorical == MISSING).sum(axis=0)
    return np.clip((blanks - _FEW) / (_MANY - _FEW), 0, 1) * np.minimum(
        blanks / len(categorical) / _COMMON, 1
    )
