"""Units of working time, the same on import and on display."""

TIME_UNITS = ("hours", "days", "weeks", "months")
HOURS_PER_DAY = 8.0
DAYS_PER_WEEK = 5.0
DAYS_PER_MONTH = 20.0
