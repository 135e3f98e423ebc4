from tests.ui.monkey import Monkey

WANTED = {"undo", "save", "switch page", "QLineEdit", "pick a file"}


def test_random_actions_raise_nothing_and_show_nothing_outdated(qtbot, tmp_path):
    monkey = Monkey(tmp_path, seed=1)
    try:
        # The path also depends on when jobs end, so go on until each kind of action has had its turn.
        for done in range(1, 4000):
            monkey.step()
            if done >= 400 and set(monkey.done) >= WANTED:
                break
    finally:
        monkey.close()
    assert set(monkey.done) >= WANTED
