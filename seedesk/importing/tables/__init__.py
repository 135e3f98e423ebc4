"""A grid -> its table: the sheet, the header and the rows that are projects."""
