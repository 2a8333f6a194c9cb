"""Runs `tetris-tui` on Windows with its console tapped: `hosted.py FOLDER ARGUMENTS...`.

Wine's console cannot show escape sequences, and no pty can hold a key down. So what is written to
the console is copied to FOLDER/frames, and each line that appears in FOLDER/records is put into the
console's real input queue.
"""

import ctypes
import json
import os
import sys
import threading
import time
from ctypes import wintypes
from pathlib import Path

from tetris_tui.cli import main
from tetris_tui.terminal import win32

KINDS = {"key": 1, "mouse": 2}
CLOSE_EVENT = 2


def close():
    """As Windows does: the handlers are called on a new thread, and then the process is killed."""
    ctypes.windll.kernelbase.CtrlRoutine(ctypes.c_void_p(CLOSE_EVENT))
    os._exit(1)


def put(kind, fields):
    if kind == "close":
        close()
    record = win32.InputRecord(KINDS[kind])
    for name, value in fields.items():
        setattr(getattr(record.event, kind), name, value)
    written = ctypes.byref(wintypes.DWORD())
    ctypes.windll.kernel32.WriteConsoleInputW(win32.INPUT, ctypes.byref(record), 1, written)


def follow(path):
    done = 0
    while True:
        for line in path.read_bytes().split(b"\n")[done:-1]:
            put(*json.loads(line))
            done += 1
        time.sleep(0.005)


folder = Path(sys.argv[1])
frames, write = (folder / "frames").open("ab", buffering=0), win32.write


def copied(text):
    frames.write(text.encode())
    write(" " if text else "")


win32.write = copied
threading.Thread(target=follow, args=(folder / "records",), daemon=True).start()
main(sys.argv[2:])
