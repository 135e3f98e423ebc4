"""What a history is: columns, kinds, roles, notices, and its drivers as plain arrays."""
