"""The page's frame: what model is in use, its training, and the tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from seedesk.common.messages import say
from seedesk.history.notices import Notice
from seedesk.learners.registry import method_named
from seedesk.models.augmenting import SYNTHETIC_NOTICES
from seedesk.models.levels import BAND_LEVELS
from seedesk.models.model import FEWEST_PROJECTS
from seedesk.ui.answers.answer_card import CHANGE_NOTICES
from seedesk.ui.answers.cures import history_cure
from seedesk.ui.pages.models.comparison_tab import ComparePanel
from seedesk.ui.pages.models.explanation_tab import ExplanationPanel
from seedesk.ui.pages.models.method_tab import MethodPanel
from seedesk.ui.pages.models.synthetic_tab import SyntheticPanel
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import button, label, tabs
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.widgets.views import View, page_layout
from seedesk.wording.answers import sentences
from seedesk.wording.reference import take_over

_PANELS: dict[str, Callable[[Session], QWidget]] = {
    "What it learnt": ExplanationPanel,
    "Method": MethodPanel,
    "Synthetic projects": SyntheticPanel,
    "Compare methods": ComparePanel,
}


class ModelsPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.status = label("", "muted", wrap=True)
        self.train = button("Train", session.train, "primary")
        self.banner = Banner()
        self.tabs = tabs(
            "Models",
            {
                title: LazyWidget(partial(panel, session), panel is ExplanationPanel)
                for title, panel in _PANELS.items()
            },
        )
        self.setLayout(page_layout("Models", [self.train], self.status, self.banner, (self.tabs, 1)))
        session.training.busy_changed.connect(self._session_changed)  # a cancel changes nothing else

    def refresh(self) -> None:
        session, model = self.session, self.session.model
        self.train.setVisible(not (model or session.failure or session.training.busy))
        self.status.setText(self._status())
        if session.failure:
            is_default = session.project.model == session.default_model
            cure = None if is_default else ("Use the default model", session.reset_model)
            self.banner.tell([Notice.worded("no-model", session.failure)], "danger", cure)
        elif not session.training.busy:  # or the page would jump at each step of a slider
            elsewhere = (*SYNTHETIC_NOTICES, *CHANGE_NOTICES)
            notices = [notice for notice in model.notices if notice.code not in elsewhere] if model else []
            self.banner.tell(notices, action=partial(history_cure, session))

    def _status(self) -> str:
        session, model = self.session, self.session.model
        if session.training.busy:
            return say("window.model.learning")
        if model is None:
            return say("window.model.none" if session.failure else "window.model.cancelled")
        if model.on_reference:
            return sentences(say("reference.in-use", needed=FEWEST_PROJECTS), take_over(model))
        title = method_named(model.choice.method).title
        if synthetic := model.choice.augmentation:
            title = say(
                "models-page.with-automatic" if synthetic.automatic else "models-page.with-synthetic",
                title=title,
            )
        in_use = say(f"models-page.in-use.{model.history.items}", title=title, count=len(model.sample))
        if model.own_level < (level := session.project.confidence) and model.choice.reference:
            return sentences(in_use, say("reference.in-ranges", level=level), take_over(model, level))
        basis = say("models-page.guaranteed" if model.guaranteed else "models-page.tested")
        if model.own_level < max(BAND_LEVELS):
            basis = sentences(basis, say("reference.above", level=model.own_level))
        return sentences(in_use, basis)
