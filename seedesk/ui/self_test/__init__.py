"""`seedesk self-test`: the main job, done in the real window as a user would do it."""
