"""A spreadsheet as a history, one folder to a step: files -> grids -> tables -> columns -> roles.

`draft` takes these steps under the choices of a `recipe`, and `drafting` adds those of `time_logs`.
The ways in are `reading` for a history, `attempt` for the wizard, and `new_projects`.
"""
