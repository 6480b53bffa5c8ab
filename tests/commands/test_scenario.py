import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(tmp_path, capsys):
    def run(text):
        path = tmp_path / "scenarios.jsonl"
        path.write_text(text)
        status = 0
        try:
            call_command("scenario", str(path))
        except SystemExit as stop:
            status = stop.code
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_the_manual_shows_what_the_command_prints(run):
    scenario, result = re.findall(r"```json\n(.*?)```", (ROOT / "docs/rules.md").read_text(), re.S)
    assert run(scenario) == (0, [json.loads(result)])


def test_bad_lines_are_named_and_the_others_still_run(run):
    status, results = run('{"players": 2\n\n{"players": 2, "deck": ["wedge"]}\n[]\n{"players": 4}')
    assert status == 1
    assert results[:3] == [
        {"error": "line 1: bad JSON at column 14: Expecting ',' delimiter"},
        {"error": "line 3: unknown card 'wedge'"},
        {"error": "line 4: a scenario must be a JSON object"},
    ]
    assert results[3]["hole"] == "E8"


def test_a_shuffled_pile_is_the_same_on_every_run(run):
    pile = ["club1", "club2", "club3", "finger", "bunker", "portal", "no", "hole_up"]
    scenario = {"players": 2, "rules": {"recycle": "shuffle"}, "deck": [], "discard": pile}
    scenario |= {"hands": {"blue": ["no"], "red": ["no"]}, "moves": ["blue: end"]}
    _, (first, second) = run(f"{json.dumps(scenario)}\n" * 2)
    assert first == second
    assert first["deck"] != pile[1:]
    assert sorted(first["deck"] + first["hands"]["blue"]) == sorted([*pile, "no"])


@pytest.mark.parametrize(("name", "cause"), [("gone", "No such file"), ("", "Is a directory")])
def test_an_unreadable_file_is_one_clear_error(tmp_path, name, cause):
    with pytest.raises(CommandError, match=f"cannot read .*{cause}"):
        call_command("scenario", str(tmp_path / name))


def test_standard_input_is_answered_line_by_line_with_no_data_directory(tmp_path):
    with subprocess.Popen(
        [sys.executable, ROOT / "manage.py", "scenario", "-"],
        env=os.environ | {"GOLF_DATA_DIR": str(tmp_path / "data")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        for players in (2, 5):
            process.stdin.write(b'{"players": %d}\n' % players)
            process.stdin.flush()
            assert len(json.loads(process.stdout.readline())["balls"]) == players
        assert process.communicate() == (b"", b"")
    assert process.returncode == 0
    assert not (tmp_path / "data").exists()
