from scorekeeper.files.fingerprints import record_outline, sheet_outline
from tests.support.playing import table_of, tonk
from tests.support.sheets import SHEET, tables


def test_fingerprints_stay_as_databases_have_stored_them():
    """Changing either would make old files import a second time."""
    record = table_of(tonk([{"ending": "out", "by": "Ana"}]))
    assert record_outline(record).fingerprint == "f628b08364b747385fc6515500dd15c6"
    assert sheet_outline(tables(SHEET)[0]).fingerprint == "f2215860453453edd32abe4e3ad4bb09"
