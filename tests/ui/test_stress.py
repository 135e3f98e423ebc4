from tests.ui.monkey import Monkey


def test_random_actions_raise_nothing_and_show_nothing_outdated(qtbot, tmp_path):
    monkey = Monkey(tmp_path, seed=1)
    try:
        for _ in range(400):
            monkey.step()
    finally:
        monkey.close()
    assert {"undo", "save", "switch page", "QLineEdit", "pick a file"} <= set(monkey.done)
