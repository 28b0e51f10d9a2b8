import signal
import subprocess
import sys
import time

import pytest

from tests.commands import ROOT, environment, module_code, python, starts_java

CONSOLE = ("-m", "rabbits", "--console", "--seed", "1")  # The rabbits are in E, J and N.
AGAIN = "Not a correct input, please try again: "


def test_a_whole_transcript():
    result = python(*CONSOLE, stdin="Ada\n20\nE\nJ\nN\n")
    rows = "| A | B | C | D |\n| {} | F | G | H |\n| I | {} | K | L |\n| M | {} | O | P |\n"
    turn = "Current Play No: {}\nPlease select a position ('A'-'P'): "
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == (
        "Enter your name: Enter your age: Hello Ada! Your game is starting...\n"
        + (rows + turn).format(*"EJN1")
        + (rows + turn).format(*"XJN2")
        + (rows + turn).format(*"XXN3")
        + " FINAL BOARD:\n"
        + rows.format(*"XXX")
        + "You found all rabbits!\nIt took you: 3 turns. Not bad for a 20 year old!\n"
    )


def test_bad_answers_are_asked_for_again():
    ages = ["", "abc", "-3", "2.5", "0", "121", "²", "9" * 5000]
    lines = ["", "  ", " Ada ", *ages, " 120 ", "", "q", "7", " east", "e", "j", "n"]
    crlf = "\n" if sys.platform == "win32" else "\r\n"  # There the pipe adds the "\r".
    result = python(*CONSOLE, stdin=crlf.join(lines) + crlf)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count(AGAIN) == 2 + len(ages) + 3
    assert "Hello Ada! " in result.stdout
    assert result.stdout.endswith("It took you: 4 turns. Not bad for a 120 year old!\n")


@pytest.mark.parametrize("encoding", [None, "ascii", "cp1252", "utf-8"])
@pytest.mark.parametrize("name", ["Zoë 小明".encode(), "Zoë".encode("latin-1")])
def test_a_name_survives_any_locale(encoding, name):
    env = environment(LC_ALL="C", PYTHONUTF8="0", PYTHONIOENCODING=encoding)
    answers = name + b"\n20\ne\nj\nn\n"
    result = subprocess.run(
        [sys.executable, *CONSOLE], input=answers, env=env, cwd=ROOT, capture_output=True
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Hello " + name + b"!" in result.stdout


@pytest.mark.parametrize("answers", ["", "Ada\n", "Ada\n20\nA"])
def test_the_end_of_input_ends_the_game_with_one_line(answers):
    result = python(*CONSOLE, stdin=answers)
    assert (result.returncode, result.stderr) == (1, "")
    assert result.stdout.endswith(": \nThe input ended before the game did. Goodbye!\n")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_the_game_with_one_line():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, *CONSOLE], cwd=ROOT, **pipes) as process:
        assert process.stdout.read(17) == b"Enter your name: "
        time.sleep(0.5)  # input() misses a signal that comes between its prompt and its read.
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert process.communicate() == (b"\nThe game was stopped. Goodbye!\n", b"")


def test_the_console_and_the_model_start_no_java():
    assert not starts_java(module_code(*CONSOLE[1:]), stdin="Ada\n20\ne\nj\nn\n")
    assert not starts_java("from rabbits import Game, Board, Space, Player")
