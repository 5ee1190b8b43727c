"""Save data and --xlsx, read back with openpyxl."""

import csv
import math
import os
import subprocess
import sys
import time
import zipfile

import numpy as np
import openpyxl
import psutil
import pytest
from pytest import approx

from common.folders import PACK
from common.lab.export import recorder, sheets, writer
from common.lab.export.sheets import Entry, Heading, Sheets
from common.workbooks import Chart, Series, Sheet, sheet_names, write_workbook
from tests.common.test_lab import history_for
from tests.drop_dummy.machines import built, table
from tests.helpers import command
from tests.labs import Experiment


def read(path):
    """For each sheet, its columns by their headers."""
    book = openpyxl.load_workbook(path)
    assert {cell.data_type for page in book for row in page for cell in row} <= {"n", "s", "inlineStr"}
    return {page.title: {head: list(rest) for head, *rest in zip(*page.values, strict=True)} for page in book}


def charts_in(path):
    with zipfile.ZipFile(path) as archive:
        return [archive.read(name).decode() for name in archive.namelist() if "charts/chart" in name]


def test_any_names_make_legal_sheets_and_text_stays_text(tmp_path):
    wanted = ["Ball", "BALL", "a/b[c]:*?\\", "'", "History", "x" * 40, "x" * 41, "🎈" * 20, "it's\n", "=2+2"]
    assert sheet_names(wanted) == [
        *("Ball", "BALL (2)", "a_b_c_____", "Sheet", "History (2)", "x" * 31, "x" * 27 + " (2)", "🎈" * 15),
        *("it's_", "=2+2"),
    ]
    cells = ["=2+2", "{=A1}", "http://a.b", "007", 1.5, math.nan, math.inf, None, "end"]
    chart = Chart("Go!A1", "x", "y", [Series("=Ball!$A$1", 0, 0, 8)])
    write_workbook(tmp_path / "a.xlsx", [Sheet(n, ["=h"], [[c] for c in cells], [chart]) for n in wanted])
    assert read(tmp_path / "a.xlsx")["=2+2"] == {"=h": [*cells[:5], None, None, None, "end"]}
    drawn = charts_in(tmp_path / "a.xlsx")[0]
    assert drawn.count("<c:f>") == drawn.count("<c:f>'it''s_'!$A$2:$A$10") == 2


def test_a_table_that_excel_cannot_hold_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("common.workbooks.MOST_ROWS", 3)
    with pytest.raises(ValueError, match="3 rows at most"):
        write_workbook(tmp_path / "a.xlsx", [Sheet("a", ["h"], [[1]] * 3)])
    assert not list(tmp_path.iterdir())


def test_xlsx_has_the_csv_s_figures_with_forces_settings_and_charts(tmp_path):
    names = ["=2+2", "Overview"]
    balls = [table("ball", name=name, position=(2 * n, 5, 0), mass=n + 0.1) for n, name in enumerate(names)]
    spring = table("spring", ends=[(2, 8, 0), "Overview"], stiffness=20)
    (tmp_path / "a.toml").write_text("\n".join(["gravity = 9.81\ndrag = 0", *balls, spring]), "utf-8")
    options = ("a.toml", "--headless", "--seconds", 0.5, "--csv")
    assert command("drop_dummy", *options, "a.csv", "--xlsx", "a.xlsx", folder=tmp_path).returncode == 0
    assert command("drop_dummy", *options, "b.csv", folder=tmp_path).returncode == 0
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()

    book, rows = (
        read(tmp_path / "a.xlsx"),
        list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines())),
    )
    assert list(book) == ["Overview", "Whole system", "=2+2", "Overview (2)"]
    free, bob = book["=2+2"], book["Overview (2)"]
    for header, column in {"Time (s)": "time", "Height (m)": "y", "Velocity y (m/s)": "vy"}.items():
        assert bob[header] == approx([float(row[column]) for row in rows[1::2]], abs=1.1e-6)
    assert free["Net force y (N)"] == [None, *[-0.981] * 29] and "Spring force (N)" not in free
    assert bob["Spring force y (N)"][-1] > 10 and np.ptp(book["Whole system"]["Total (J)"]) < 0.01
    assert {
        ("=2+2", "Mass", 0.1, "kg", 0),
        (None, "Gravity", 9.81, "m/s²", 0),
        ("spring 1", "Stiffness", 20, "N/m", 0),
    } < set(zip(*book["Overview"].values(), strict=True))
    height, _, energy = charts_in(tmp_path / "a.xlsx")
    assert "'Overview (2)'!$C$2:$C$31" in height and "In springs" in energy


def test_a_bot_s_run_in_the_flat_maze_has_no_height(tmp_path):
    bot = next((PACK / "ragdoll_maze" / "bots").glob("[!_]*.py"))
    command("ragdoll_maze", "--headless", "--seconds", 1, "--bot", bot, "--xlsx", tmp_path / "a.xlsx")
    ragdoll = read(tmp_path / "a.xlsx")["ragdoll"]
    assert max(ragdoll["Speed (m/s)"]) > 1 and "Height (m)" not in ragdoll


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--xlsx a.toml", "give a file such as data.xlsx"),
        ("--xlsx a.xlsx --check", "--xlsx cannot go with --check"),
        ("--xlsx a.xlsx --csv a.xlsx", "need a file each"),
        ("--xlsx no/a.xlsx --headless --seconds 1", "a.xlsx: cannot write the data there"),
        ("--xlsx a.xlsx --csv a.csv --headless --seconds 1700", "has room for 1666 seconds"),
    ],
)
def test_what_cannot_be_written_is_refused_at_once(tmp_path, options, message):
    result = command("ramp_rally", *options.split(), folder=tmp_path)
    assert result.returncode and message in result.stderr and not list(tmp_path.glob("a.*"))


def test_save_data_writes_the_logbook_and_says_when_it_is_done(tmp_path):
    lab = Experiment(history_for("ramp_rally").rules, 0.25)
    lab.rules.tune(lab.rules.usual._replace(friction=2))
    lab.play(0.25)
    (tmp_path / "golf.xlsx").write_text("mine")
    path, speeds = lab.lab.save(tmp_path, "golf"), lab.curve("speed", "ball", 0)
    with pytest.raises(OSError, match="still being written"):
        lab.lab.save(tmp_path, "golf")
    lab.play(0.1)  # the game goes on meanwhile
    lab.lab.saving.problem.result(60)
    assert [lab.lab.take_news(), lab.lab.take_news()] == [f"Data saved as {tmp_path / 'golf 2.xlsx'}", ""]
    book = read(path)
    assert book["ball"]["Speed (m/s)"] == approx(speeds, abs=1e-6)
    assert (None, "Friction", 2, "× as made", 0.25) in zip(*book["Overview"].values(), strict=True)


def test_a_recording_runs_on_through_a_restart_and_stops_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_ROWS", 41)
    rules, notices = history_for("ramp_rally").rules, []
    data = recorder.WorkbookRecorder(tmp_path / "a.xlsx", "golf")
    data.on_error = notices.append
    for step in range(60):
        if step == 21:
            rules.restart()
        data.before_step(rules)
        rules.step()
    data.close()
    assert len(notices) == 1 and "the data stops at 0.3s" in notices[0]
    system = read(tmp_path / "a.xlsx")["Whole system"]
    assert system["Time (s)"] == approx(np.arange(20) / 60, abs=1e-6)
    assert system["Net force (N)"][11] is None and system["Heat (J)"][11] == system["Heat (J)"][10] > 0


def test_bodies_past_the_limit_are_in_the_totals_and_a_file_in_use_is_left_alone(tmp_path, monkeypatch):
    def write_unless_first(path, pages):
        if path.name == "a.xlsx":
            raise PermissionError
        write_workbook(path, pages)

    monkeypatch.setattr(sheets, "MOST_BODIES", 2)
    monkeypatch.setattr(writer, "write_workbook", write_unless_first)
    lab = Experiment(built(*(table("ball", position=(2 * n, 5, 0), mass=1) for n in range(4))))
    pages = Sheets(Heading("balls", False, first=["ball 4"]))
    pages.add(Entry(0, lab.lab.recorded()))
    (tmp_path / "a.xlsx").write_text("open in Excel")
    assert writer.write(tmp_path / "a.xlsx", pages).endswith("so the data is in a 2.xlsx")
    book = read(tmp_path / "a 2.xlsx")
    assert list(book)[2:] == ["ball 4", "ball 1"] and book["Whole system"]["Mass (kg)"] == [4]
    assert "2 bodies have no sheet" in book["Overview"]["Name"][1]


def test_a_game_that_is_killed_still_leaves_its_workbook(tmp_path):
    options = ("--headless", "--seconds", "1600", "--xlsx", tmp_path / "a.xlsx")
    env = os.environ | {"TUMBLE_PACK_HOME": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-m", "ramp_rally", *options], cwd=PACK, env=env) as game:
        wait_until((process := psutil.Process(game.pid)).children)
        written = process.io_counters().write_chars
        wait_until(lambda: process.io_counters().write_chars > written + 20_000)  # readings, to the writer
        game.kill()
    assert game.returncode
    wait_until((tmp_path / "a.xlsx").exists)
    assert read(tmp_path / "a.xlsx")["ball"]["Time (s)"][:2] == [0, 0.016667]


def wait_until(is_ready):
    deadline = time.monotonic() + 60
    while not is_ready():
        assert time.monotonic() < deadline
        time.sleep(0.01)
