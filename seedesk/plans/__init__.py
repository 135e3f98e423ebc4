"""What the user enters for new work: items, plans and rates. Plain data, which is saved."""
