"""Seeded makers of awkward input."""

ODD_TEXTS = [
    "", " ", "0", "-1", "7", "12,5", "1.250", "30%", "130%", "1e308", "1e-320", "1e14", "nan", "inf", "-",
    "=1+1", "1 / 2 / 3", "3 / 2 / 1", "/ /", "1//2", "0 / 0 / 0", "-5 / 0 / 5", "€ 5", "2d 4h", "1:30",
    "2027-02-30", "high", "Web", "yes", '"', '"a\tb"', "\x00", "\r", "\u202e", "٣", "²", "😀", "<b>", "{x}",
    "9" * 400, "x" * 140_000,
]  # fmt: skip


def odd_cells(rng, headings):
    """Text as a spreadsheet copies it, ragged, and at times under some of these headings."""
    width = rng.choice([1, 1, 2, 3, 5])
    rows = [rng.sample(headings, min(width, len(headings)))] if rng.random() < 0.4 else []
    rows += [
        rng.choices(ODD_TEXTS, k=rng.choice([width, width, width, 1, 8]))
        for _ in range(rng.choice([1, 1, 2, 4]))
    ]
    return rng.choice(["\n", "\r\n"]).join(map("\t".join, rows))
