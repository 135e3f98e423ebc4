"""Units of working time, the same on import and on display."""

TIME_UNITS = ("hours", "days", "weeks", "months")
HOURS_PER_DAY = 8.0
DAYS_PER_WEEK = 5.0
DAYS_PER_MONTH = 20.0


def hours_in(unit: str, hours_per_day: float, days_per_month: float = DAYS_PER_MONTH) -> float:
    """Of one of `TIME_UNITS`."""
    days = {"days": 1, "weeks": DAYS_PER_WEEK, "months": days_per_month}
    return 1.0 if unit == "hours" else days[unit] * hours_per_day
