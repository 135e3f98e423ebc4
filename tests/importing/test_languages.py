"""Headings and statuses in other languages and scripts, and files whose headings are not known at all."""

import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from seedesk.importing.new_projects import read_new_projects
from seedesk.importing.reading import import_history
from seedesk.importing.recipe import Recipe
from tests.importing.helpers import as_csv, cells, roles

HOURS = [2, 0.5, 7, 12, 3.5, 1, 9, 4]
# The key, title, status, assignee, estimate, effort and what is left; then done and under way.
TRACKERS = [
    "課題キー,要約,ステータス,担当者,初期見積,消費時間,残余見積,完了,進行中",
    "编号,任务名称,任务状态,指派给,最初预计,总计消耗,预计剩余,已完成,进行中",
    "번호,제목,상태,담당자,예상시간,소요시간,남은시간,완료,진행",
    "Ключ,Тема,Статус,Исполнитель,Первоначальная оценка,Затраченное время,Оставшееся время,Готово,В работе",
    "Klucz,Tytuł,Status,Wykonawca,Pierwotna estymata,Czas pracy,Pozostały czas,Zakończone,W toku",
    "STT,Tiêu đề,Trạng thái,Người thực hiện,Thời gian dự kiến,Thời gian thực tế,Còn lại,Hoàn thành,Đang làm",
    "ลำดับ,หัวข้อ,สถานะ,ผู้รับผิดชอบ,เวลาประมาณ,เวลาจริง,คงเหลือ,เสร็จแล้ว,กำลังทำ",
    "ID,Θέμα,Κατάσταση,Υπεύθυνος,Εκτιμώμενος χρόνος,Πραγματικός χρόνος,Remaining,Κλειστό,Σε εξέλιξη",
    "No,Konu,Durum,Atanan,Tahmini süre,Harcanan zaman,Kalan,Tamamlandı,Devam ediyor",
]


@pytest.mark.parametrize("words", TRACKERS)
def test_a_trackers_seconds_in_another_language(read, words):
    *names, done, doing = words.split(",")
    rows = [
        [
            f"AB-{n}",
            f"Page {n}",
            doing if n == 7 else done,
            "xy"[n % 2],
            7200 * (n % 3 + 1),
            3600 * hours,
            n * 60,
        ]
        for n, hours in enumerate(HOURS)
    ]
    history = read(as_csv([names, *rows]))
    assert history.table[names[5]].tolist() == HOURS[:-1]
    assert cells(history, names[4]) == [2, 4, 6, 2, 4, 6, 2, 4]
    assert [each.name for each in history.inputs] == [names[3], names[4]]
    assert roles(history)[names[4]] == "own_estimate"


def test_times_of_day_are_known_by_their_values():
    rows = [
        [f"2024-03-{day + 1:02}", f"Page {day % 3}", f"{8 + day % 4}:00", f"{10 + day % 4}:30", "2:30"]
        for day in range(9)
    ]
    history = read_history(pd.DataFrame(rows, columns=["Zub", "Vek", "Gad", "Bok", "Duration"]))
    assert history.table.set_index("Vek")["Duration"].to_dict() == {f"Page {n}": 7.5 for n in range(3)}


def test_another_scripts_code_page_is_asked_for(read):
    content = as_csv([["任务名称", "实际工时"], *([f"登录{n}", its] for n, its in enumerate(HOURS))]).encode(
        "gbk"
    )
    with pytest.raises(SeedeskError, match="encoding='gb18030'"):
        read(content)
    assert cells(read(content, encoding="gb18030"), "实际工时") == HOURS


@pytest.mark.parametrize(
    ("estimate", "effort"),
    [("Estimted hours", "Acutal hours"), ("Uppsk. tim", "Faktisk tid"), ("Schätzg. (Std)", "tats. Aufw.")],
)
def test_misspelt_and_abbreviated_headings(estimate, effort):
    history = read_history(pd.DataFrame({estimate: [3, 1, 5, 8, 3, 2, 13, 5], effort: HOURS}))
    assert (history.effort, roles(history)[estimate]) == (effort, "own_estimate")


@pytest.mark.parametrize("name", ["Tijd (in min)", "Laikas min.", "Time in min"])
def test_minutes_as_people_head_them(name):
    table = pd.DataFrame({"Task": list("abcdefgh"), name: [60 * hours for hours in HOURS]})
    assert cells(read_history(table), name) == HOURS


def test_times_as_people_type_them():
    typed = ["1 hour 30", "1½ h", "half an hour", "an hour", "ca. 2h", "2u30", "45'", "2 t 30 min", "3h+"]
    table = pd.DataFrame({"Task": list("abcdefghi"), "Time (hh:mm)": typed})
    assert cells(read_history(table), "Time (hh:mm)") == [1.5, 1.5, 0.5, 1, 2, 2.5, 0.75, 2.5, 3]


@pytest.mark.parametrize("later", ["gbk", "utf-8"])
def test_a_chosen_code_page_holds_for_later_files_that_are_not_unicode(saved, later):
    rows = [["任务名称", "类型", "实际工时"], *([f"登录{n}", "新改"[n % 2], x] for n, x in enumerate(HOURS))]
    first = import_history(saved(as_csv(rows).encode("gbk")), Recipe(encoding="gb18030"))
    path = saved(as_csv(rows).encode(later), "later.csv")
    assert read_new_projects(path, first.history, first.recipe).table["类型"].tolist() == list("新改" * 4)
    assert cells(import_history(path, first.recipe).history, "实际工时") == HOURS
