"""Batches that are watched or killed while they run. Each step waits for something to be seen, and
never for a time, so a slow machine changes nothing."""
import contextlib
import fcntl
import os
import random
import re
import select
import shutil
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path

from batches import SMALL, contents, make_card, recording
from harness import SPECGRAM, run

PATIENCE = 60


@contextlib.contextmanager
def started(*arguments, stderr=subprocess.DEVNULL):
    # A shell ignores SIGINT in what it starts in the background, and children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([SPECGRAM, *map(str, arguments)], stderr=stderr,
                          env={**os.environ, "TERM": "xterm", "NO_COLOR": "1"}) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.0005)


def names_below(folder):
    return [name for _, _, names in os.walk(folder) for name in names]


class Terminal:
    def __init__(self, columns):
        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.shown = ""

    def wait_for(self, pattern):
        def is_shown():
            if select.select([self.master], [], [], 0.05)[0]:
                self.shown += os.read(self.master, 4096).decode()
            return re.search(pattern, self.shown)
        wait_until(is_shown)
        return re.search(pattern, self.shown)


def progress_bar():
    """The last input is a FIFO, which holds the batch until the bar has been seen."""
    for i in range(3):
        recording(f"card/{i}.wav", 180_000, rate=100)
    os.mkfifo("held.wav")
    for columns, bar in [
            (100, r"\r100% \[#{24}\] 3/4 files, 1\.5 h of audio, \d+x speed, 0 s left\x1b\[K"),
            (30, r"\r100% \[\] 3/4 files, 1\.5 h of\x1b\[K")]:
        terminal = Terminal(columns)
        with started("card", "held.wav", "-o", "out/", *SMALL, stderr=terminal.slave) as process:
            terminal.wait_for(bar)
            assert "\n" not in terminal.shown
            Path("held.wav").write_text("not a sound")
            terminal.wait_for(r"\r\x1b\[Kspecgram: held.wav: .*\n(.*\r\x1b\[K)?specgram: 1 of 4 ")
            assert process.wait(PATIENCE) == 1


def time_left_on_resume():
    """One unit of work is done when a FIFO holds the batch for over a second, and 100 remain."""
    recording("skipped.wav", 2_000_000)
    recording("done.wav", 2000)
    recording("to-do.wav", 200_000)
    os.mkfifo("held.wav")
    run("skipped.wav", "-o", "out/", *SMALL)
    terminal = Terminal(100)
    with started("skipped.wav", "done.wav", "held.wav", "to-do.wav", "-o", "out/", *SMALL, "-j", 1,
                 "--skip-existing", stderr=terminal.slave):
        bar = terminal.wait_for(r"(\d+)% \[#+-+\] 2/4 files, .* (s|min|h) left")
    assert bar[1] == "90" and bar[2] != "s", bar[0]


def kill_part_way(arguments, files, number):
    """Returns whether the signal came in time."""
    with started(*arguments) as process:
        wait_until(lambda: len(names_below("out")) >= files or process.poll() is not None)
        process.send_signal(number)
        assert process.wait(PATIENCE) in (0, -number)
        return process.returncode != 0


def random_kills(seed, template, *options):
    chance = random.Random(int(seed))
    make_card(24, samples=12_000, channels=2)
    run("card", "-o", f"plain/{template}", *options)
    plain = contents("plain")
    arguments = ["card", "-o", f"out/{template}", *options, "-j", 3, "--skip-existing",
                 "--report", "out/report.csv"]
    hits = 0
    for attempt in range(8):
        shutil.rmtree("out", ignore_errors=True)
        number = signal.SIGKILL if attempt % 2 else signal.SIGINT
        # The second kill falls on a run that is itself resuming.
        for files in sorted(chance.sample(range(1, len(plain)), 2)):
            hits += kill_part_way(arguments, files, number)
            left = contents("out")
            for name in left.keys() - {"report.csv"}:
                if name.endswith(".part"):
                    assert number == signal.SIGKILL, name
                else:
                    assert left[name] == plain[name], name
                    assert f"{name}.json" in left or f"{name}.json" not in plain, name
        run(*arguments)
        finished = contents("out")
        assert finished.pop("report.csv").count(b"\n") == 25
        assert finished.keys() == plain.keys(), finished.keys() ^ plain.keys()
        assert finished == plain
    assert hits, "every run ended before its signal"


def rival_runs():
    recording("a.wav", 1_000_000)
    run("a.wav", "-o", "out/", "-f", "npy", "-n", 64)
    before = contents("out")
    resume = ["a.wav", "-o", "out/", "-f", "npy", "--skip-existing"]
    os.mkfifo("live")
    with started("live", "-o", "out/a.npy") as process, open("live", "wb") as live:
        live.write(Path("a.wav").read_bytes()[:-4000])
        live.flush()
        wait_until(lambda: len(names_below("out")) == 2)
        assert b"another specgram is writing it" in run("a.wav", "-o", "out/a.npy", status=1).stderr
        run(*resume)
        process.kill()
        process.wait()
    assert len(names_below("out")) == 2
    run(*resume)
    assert contents("out") == before


def ticks_by_thread(process):
    ticks = {}
    for thread in Path(f"/proc/{process.pid}/task").iterdir():
        fields = (thread / "stat").read_text().rpartition(")")[2].split()
        ticks[thread.name] = int(fields[11]) + int(fields[12])
    return ticks


def long_file_is_shared():
    """The long file would take minutes. Once it alone is left, every thread must still get work."""
    for i in range(6):
        recording(f"card/{i}.wav", 2_000_000 if i == 2 else 2050)
    with started("card", "-o", "out/", "-j", 3, "-n", 2048, "-h", 1, "--pad", "none",
                 "--engine", "reference", *SMALL) as process:
        wait_until(lambda: len(list(Path("out").glob("*.png"))) == 5)
        before = ticks_by_thread(process)
        wait_until(lambda: sum(ticks >= before.get(thread, 0) + 5
                               for thread, ticks in ticks_by_thread(process).items()) >= 3)
