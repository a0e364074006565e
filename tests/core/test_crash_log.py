import tempfile

from truegreen.core.crash_log import log_crash


def test_the_log_is_masked(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    sentence = log_crash(ValueError("at /save?token=abc"))
    (log,) = tmp_path.iterdir()
    assert sentence == f"The traceback is in {log}."
    assert log.read_text().endswith("ValueError: at /save?token=***\n")


def test_with_nowhere_to_write_the_traceback_is_told(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert log_crash(ValueError("boom")).endswith("ValueError: boom\n")
