"""What a piece of text means: a number, a date, a rating or a heading."""
