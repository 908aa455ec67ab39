"""A program that misbehaves in the way that its argument names. It notes each child's id in children.txt."""

import os
import subprocess
import sys
import time

way = sys.argv[1]


def child(code, **options):
    started = subprocess.Popen([sys.executable, "-c", code], **options)
    with open("children.txt", "a") as children:
        print(started.pid, file=children)
    return started


if way == "child-loops":
    child("while True: pass").wait()
elif way == "orphan-loops":
    child("while True: pass", start_new_session=True)
elif way == "leaves-a-daemon":
    child("import time; time.sleep(600)", start_new_session=True)
    os.execv(sys.executable, [sys.executable, os.path.join(os.path.dirname(__file__), "hamilton.py"), "right"])
elif way == "wrong-then-hangs":
    print("Maybe", flush=True)
    time.sleep(600)
elif way == "floods":
    while True:
        print("Yes" * 1000)
elif way == "eats-memory":
    hoard = [b"x" * 2**24 for _ in range(100)]
    time.sleep(600)
elif way == "aborts":
    print("\x1b[2Jlast words", file=sys.stderr, flush=True)
    os.abort()
elif way == "raises":
    raise ValueError("no such luck")
elif way == "escape-codes":
    sys.stdout.buffer.write(b"\x1b]0;title\x07\xff\n" * int(input()))
elif way == "always":
    print(f"{sys.argv[2]}\n" * int(input()), end="")
