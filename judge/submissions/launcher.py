"""A script that runs a command, and writes its status and its peak of memory to a file.

A child's recorded peak starts at its parent's. So where the peak is wanted, this small process is the parent.
"""

import os
import signal
import sys

if __name__ == "__main__":
    report, *command = sys.argv[1:]
    child = os.posix_spawnp(command[0], command, os.environ, setsigdef=[signal.SIGPIPE, signal.SIGXFSZ])
    _, status, used = os.wait4(child, 0)
    with open(report, "w") as file:
        print(status, used.ru_maxrss, file=file)
