"""The default method: what the field knows about effort, updated by the history."""

from seedesk.learners.protocol import Method
from seedesk.learners.recommended.routes import calibrate, fit, quick_errors

METHOD = Method(
    name="recommended",
    title="Recommended",
    settings=(),
    fit=fit,
    calibrate=calibrate,
    quick_errors=quick_errors,
    allows_for_gaps=True,
)
