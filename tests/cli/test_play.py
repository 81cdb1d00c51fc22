"""Plays the game in a tmux server of its own."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CHAIN_FIRST = "..52..614694178253132546879...684..14..7.2..6..6..54.7.4..2.36...9.6.74.368457192"


class Terminal:
    def __init__(self, program, folder):
        self.program = program
        self.folder = Path(folder)

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self.folder / "socket", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def start(self, arguments, columns=80, rows=24, before=""):
        """Afterwards, the screen shows the exit status and whether the terminal was restored."""
        (self.folder / "run").write_text(
            f"""trap : INT QUIT; ulimit -c 0; modes=$(stty -g)
            {before} sh -c 'echo $$ >pid; exec "$@"' - {shlex.quote(self.program)} play {arguments}
            echo "status $? $([ "$modes" = "$(stty -g)" ] && echo restored)"; sleep 60"""
        )
        size = ["-x", str(columns), "-y", str(rows)]
        self.tmux("new-session", "-d", "-c", self.folder, *size, "sh run")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, text):
        deadline = time.monotonic() + 30
        while text not in (screen := self.tmux("capture-pane", "-p", "-J")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.02)
        return screen

    def grid(self):
        lines = self.wait_for("q quit").splitlines()
        rows = [lines[2 + 2 * row + row // 3] for row in range(9)]
        return "".join(row[3:54:6] for row in rows)


@pytest.fixture
def terminal(program):
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        terminal = Terminal(program, folder)
        yield terminal
        terminal.tmux("kill-server")


def test_a_whole_game(terminal):
    terminal.start(PUZZLE)
    assert terminal.grid() == PUZZLE
    terminal.press("Right", "Right", "p", "1", "2", "4", "p")
    terminal.wait_for("124")
    terminal.press("1", "h")
    terminal.wait_for("The 1 in r1c3 is wrong.")
    terminal.press("u", "h")
    terminal.wait_for("Place ")
    terminal.press("u")  # which also returns to r1c3
    terminal.press("Left", "Left")
    for row in range(9):
        keys = [key for digit in SOLUTION[9 * row : 9 * row + 9] for key in (digit, "Right")]
        terminal.press(*keys, "Down")
    terminal.wait_for("Solved!")
    assert terminal.grid() == SOLUTION
    terminal.press("q")
    terminal.wait_for("status 0 restored")


def test_a_long_hint_can_be_read_whole(terminal, ninefold):
    first_step = ninefold("explain", CHAIN_FIRST).out.split("\n\n")[1].split("\n  2. ")[0]
    chains = " ".join(first_step.splitlines()[1:-1]).split()
    terminal.start(CHAIN_FIRST)
    terminal.wait_for("q quit")
    terminal.press("h")
    pages = int(re.search(r"m more \(1 of (\d+)", terminal.wait_for("m more"))[1])
    shown = []
    for page in range(1, pages + 1):
        lines = terminal.wait_for(f"m more ({page} of").splitlines()[2:22]
        shown += " ".join(line[56:] for line in lines).split()
        terminal.press("Down", "p", "m")
    assert pages > 1 and shown[-len(chains) :] == chains
    terminal.wait_for("m more (1 of")
    terminal.press("PageUp")
    terminal.wait_for(f"m more ({pages} of")


def test_the_bot_shows_its_stacks_and_finishes(terminal):
    terminal.start("", before=f"echo {PUZZLE} |")
    terminal.wait_for("q quit")
    terminal.press("b", "Space", *"ssssss")
    screen = terminal.wait_for("dead ends 1")
    assert "r1c3 = 1  24" in screen and "paused" in screen
    terminal.press("e")
    terminal.wait_for("Solved!")
    assert terminal.grid() == SOLUTION


def test_it_follows_the_window_and_not_stale_variables(terminal):
    terminal.start(PUZZLE, before="LINES=10 COLUMNS=10")
    terminal.wait_for("q quit")
    terminal.tmux("resize-window", "-x", "60")
    terminal.wait_for("Too small")
    terminal.tmux("resize-window", "-x", "80")
    assert terminal.grid() == PUZZLE


def test_a_new_puzzle_is_the_generators(terminal, ninefold):
    terminal.start("--level hard --seed 7")
    assert [terminal.grid()] == ninefold("generate", "--level", "hard", "--seed", 7).column(
        "puzzle"
    )


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_a_signal_restores_the_terminal(terminal, number):
    terminal.start(PUZZLE)
    terminal.wait_for("q quit")
    os.kill(int((terminal.folder / "pid").read_text()), number)
    screen = terminal.wait_for("restored")
    assert "q quit" not in screen and "status 0" not in screen


@pytest.mark.parametrize(
    "start, cause",
    [
        ({"arguments": PUZZLE, "rows": 20}, "it is 80x20 and the game needs 80x24"),
        ({"arguments": PUZZLE, "before": "TERM=dumb"}, "TERM does not name"),
        ({"arguments": "." * 81}, "several solutions"),
        ({"arguments": f"{PUZZLE} --row 2"}, "no puzzle in row 2"),
    ],
)
def test_refusals(terminal, start, cause):
    terminal.start(**start)
    assert cause in terminal.wait_for("status 2 restored")


def test_no_terminal(ninefold):
    assert "needs a terminal" in ninefold("play", status=2).err
