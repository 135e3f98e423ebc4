"""The wizard's questions. Each stays once it is answered, so that the answer can be changed."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QFrame, QRadioButton, QWidget

from seedesk.common.messages import say
from seedesk.history.columns import Role
from seedesk.importing.attempt import Attempt
from seedesk.importing.questions import Question
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import STRETCH, column, label, literal, restyle, row
from seedesk.ui.wizard.state import ImportState

_LONGEST_ROW, _LONGEST_ANSWER = 56, 64
"""In characters. Answers that need more than a row stand one below the other."""
_KNOWN_EARLY = {Role.DRIVER: "Yes, use it", Role.AFTERWARDS: "No, only afterwards"}


class QuestionCard(QFrame):
    def __init__(
        self, title: str, text: str, answers: Sequence[str], chosen: Callable[[int], object]
    ) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        for i, answer in enumerate(answers):
            self._group.addButton(QRadioButton(literal(answer[:1].upper() + answer[1:_LONGEST_ANSWER])), i)
        self._group.idClicked.connect(chosen)
        buttons = self._group.buttons()
        in_a_row = sum(len(answer) + 5 for answer in answers) <= _LONGEST_ROW
        words = label(title, "strong", wrap=True), label(text, wrap=True)
        choices = row(*buttons, STRETCH, spacing=LARGE) if in_a_row else column(*buttons, spacing=TIGHT)
        self.setLayout(column(*words, choices, spacing=SMALL, margin=MEDIUM))

    def show_answer(self, answer: int | None, is_open: bool) -> None:
        self._group.setExclusive(False)
        for i, each in enumerate(self._group.buttons()):
            each.setChecked(i == answer)
        self._group.setExclusive(True)
        restyle(self, "look", "warning" if is_open else "info")


class Questions(QWidget):
    """What the file leaves open, which holds the import back. The effort is asked for among the columns."""

    def __init__(self, state: ImportState, only: Collection[str] = ()) -> None:
        super().__init__()
        self._state, self._only, self._layout = state, only, column()
        self._cards: dict[str, tuple[Question, QuestionCard]] = {}
        self.setLayout(self._layout)
        self.hide()

    def show_attempt(self, attempt: Attempt) -> None:
        asked = {each.option: each for each in attempt.draft.questions} if attempt.draft else {}
        asked |= {attempt.question.option: attempt.question} if attempt.question else {}
        asked = {key: each for key, each in asked.items() if key in (self._only or asked) and key != "effort"}
        for option, question in asked.items():
            if option in self._cards and self._cards[option][0] != question:
                self._cards.pop(option)[1].deleteLater()
            if option not in self._cards:
                readings = [reading or str(value) for value, reading in question.answers]
                card = QuestionCard(
                    say("wizard.review.question"), question.cause, readings, partial(self._answer, question)
                )
                self._cards[option] = question, card
                self._layout.addWidget(card)
        for option, (question, card) in self._cards.items():
            given = (
                i for i, (value, _) in enumerate(question.answers) if self._state.has_answer(option, value)
            )
            card.show_answer(answer := next(given, None), option in asked)
            card.setHidden(option not in asked and answer is None)
        self.setVisible(any(not card.isHidden() for _, card in self._cards.values()))

    def _answer(self, question: Question, index: int) -> None:
        self._state.answer(question.option, question.answers[index][0])


class Doubts(QWidget):
    """Columns that would decide the estimate, and stay out of it unless they were known beforehand."""

    def __init__(self, state: ImportState) -> None:
        super().__init__()
        self._state, self._layout = state, column()
        self._cards: dict[str, QuestionCard] = {}
        self.setLayout(self._layout)
        self.hide()

    def show_attempt(self, attempt: Attempt) -> None:
        draft = attempt.draft
        stakes = {name: str(stake) for name, stake in draft.doubts.items()} if draft else {}
        for name in (name for name in stakes if name not in self._cards):
            title, answers = say("wizard.review.doubt", column=name), list(_KNOWN_EARLY.values())
            self._cards[name] = QuestionCard(title, stakes[name], answers, partial(self._answer, name))
            self._layout.addWidget(self._cards[name])
        for name, card in self._cards.items():
            choice = attempt.recipe.columns.get(name)
            answer = list(_KNOWN_EARLY).index(choice.role) if choice and choice.role in _KNOWN_EARLY else None
            card.show_answer(answer, name in stakes)
            card.setVisible(
                name in stakes or (answer is not None and draft is not None and name in draft.records)
            )
        self.setVisible(any(not card.isHidden() for card in self._cards.values()))

    def _answer(self, name: str, index: int) -> None:
        self._state.choose(self._state.recipe.with_role(name, list(_KNOWN_EARLY)[index]))
