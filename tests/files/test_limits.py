import io
import json
import zipfile

import pytest

from scorekeeper.core.refusal import Refusal
from scorekeeper.files import limits
from tests.support.playing import tonk
from tests.support.sheets import SHEET, cells, tables, workbook

TWO_GAMES = json.dumps([tonk([{"ending": "draw"}])] * 2)
WORKBOOK = workbook(cells(SHEET))


@pytest.mark.parametrize(
    ("limit", "lowered", "content", "cause"),
    [
        ("LARGEST_FILE", 50, SHEET, "larger than"),
        ("MOST_ROWS", 3, SHEET, "more than 3 rows"),
        ("MOST_ROWS", 3, WORKBOOK, "more than 3 rows"),
        ("MOST_COLUMNS", 5, WORKBOOK, "more than 5 columns"),
        ("MOST_CELLS", 20, WORKBOOK, "more than 20 cells"),
        ("LARGEST_UNPACKED", 1000, WORKBOOK, "unpacks to more than"),
        ("MOST_GAMES", 1, TWO_GAMES, "more than 1 games"),
        ("MOST_HANDS", 1, TWO_GAMES, "more than 1 hands"),
        ("MOST_CONTAINERS", 5, TWO_GAMES, "more values"),
        ("MOST_VALUES", 5, TWO_GAMES, "more values"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_a_file_over_a_limit_is_refused(monkeypatch, limit, lowered, content, cause):
    assert tables(content)
    monkeypatch.setattr(limits, limit, lowered)
    with pytest.raises(Refusal) as refused:
        tables(content)
    assert cause in str(refused.value)


@pytest.mark.parametrize("part", ["xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"])
def test_a_small_workbook_with_a_huge_part_is_refused_unopened(part):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr(part, b" " * (limits.LARGEST_SHARED_PARTS + 1))
    with pytest.raises(Refusal) as refused:
        tables(saved.getvalue())
    assert "unpacks to more than 16 MB" in str(refused.value)
