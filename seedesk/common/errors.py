class SeedeskError(Exception):
    """A refusal, with a message that says what happened and what the user can do about it."""
