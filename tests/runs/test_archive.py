"""Archives are read within limits. Large sizes are declared, not written: a refusal unpacks nothing."""

import io
import struct
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.runs import json_report, load, outcomes
from tests.support.zips import write_files, zipped
from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError
from truegreen.runs.archive import Archive
from truegreen.runs.place import Place

REPORT = {"results.json": json_report({"status": "passed"})}


def opened(data):
    return Archive(io.BytesIO(data), "a.zip")


def declaring(sizes, padding=0):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for number, size in enumerate(sizes):
            archive.writestr(f"{number}.json", b"{}" + bytes(padding))
            archive.filelist[-1].file_size = size
    return buffer.getvalue()


def nested(files, depth):
    for _ in range(depth):
        files = {"inner.zip": zipped(files)}
    return files


def test_unpacked_size():
    with pytest.raises(LimitError, match="unpacks to more than the limit of 32 GiB"):
        opened(declaring([3 * limits.GIB] * 11))


def test_pack_ratio():
    assert opened(declaring([64 * limits.MIB])).names() == ["0.json"]
    with pytest.raises(LimitError, match="200 times its size"):
        opened(declaring([64 * limits.MIB + 1]))


def test_size_of_one_entry():
    with pytest.raises(LimitError, match=r"0\.json unpacks to more than the limit of 1 GiB"):
        opened(declaring([limits.GIB + 1], padding=6 * limits.MIB)).read("0.json")


def test_size_of_one_file(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(LimitError, match="is larger than the limit"):
        Place(str(write_files(tmp_path, REPORT) / "results.json")).read()


def test_an_entry_that_understates_its_size():
    with pytest.raises(InputError, match=r"cannot unpack 0\.json"):
        opened(declaring([10], padding=100_000)).read("0.json")


def test_entry_count_is_refused_before_the_directory_is_parsed():
    end = struct.pack("<4sQHHIIQQQQ", b"PK\x06\x06", 44, 45, 45, 0, 0, 200_001, 200_001, 0, 0)
    with pytest.raises(LimitError, match="more than the limit of 200,000 entries"):
        opened(bytes(10 * limits.MIB) + end)


@pytest.mark.parametrize("end", [None, -30], ids=["whole", "cut-off"])
def test_entry_count(monkeypatch, end):
    monkeypatch.setattr(limits, "ARCHIVE_ENTRIES", 3)
    assert opened(zipped(dict.fromkeys("abc", "x"))[:end]).names() == ["a", "b", "c"]
    with pytest.raises(LimitError, match="3 entries"):
        opened(zipped(dict.fromkeys("abcd", "x"))[:end])


def test_pack_ratio_of_a_cut_off_archive(monkeypatch):
    monkeypatch.setattr(limits, "PACK_RATIO_FROM_BYTES", limits.MIB)
    with pytest.raises(LimitError, match="200 times its size"):
        opened(zipped({"zeros": bytes(4 * limits.MIB)})[:-30])


def test_nesting(tmp_path):
    assert outcomes(load(write_files(tmp_path / "four", nested(REPORT, 4)))) == {"pays": "passed"}
    with pytest.raises(InputError, match="nested deeper than the limit of 4 archives"):
        load(write_files(tmp_path / "five", nested(REPORT, 5)))


def test_nested_archives_share_the_limits(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "ARCHIVE_ENTRIES", 50)
    inner = zipped({f"{number}.txt": "" for number in range(10)} | REPORT)
    write_files(tmp_path, {"many.zip": zipped({f"{number}.zip": inner for number in range(10)})})
    with pytest.raises(InputError, match=r"many\.zip is refused: it has more than the limit of 50 entries"):
        load(tmp_path / "many.zip")


def test_a_refused_archive_does_not_cost_the_others(tmp_path):
    run = load(write_files(tmp_path, {"huge.zip": declaring([limits.GIB]), "ok.zip": zipped(REPORT)}))
    assert outcomes(run) == {"pays": "passed"}
    assert "huge.zip is refused" in run.warnings[0]


def test_entry_names_never_climb():
    names = ["../up", "a/../../up", "..\\up", "/absolute", "b\\c", "./d", "folder/"]
    assert opened(zipped(dict.fromkeys(names, "x"))).names() == ["absolute", "b/c", "d"]


@given(st.dictionaries(st.text("abc", min_size=1), st.binary(max_size=200), min_size=1), st.data())
def test_what_is_recovered_is_the_start_of_what_was_packed(files, data):
    whole = zipped(files)
    first_header = 30 + len(next(iter(files)))
    archive = opened(whole[: data.draw(st.integers(first_header, len(whole) - 1))])
    assert archive.damaged
    assert archive.names() == list(files)[: len(archive.names())]
    assert all(files[name].startswith(archive.read(name)) for name in archive.names())
