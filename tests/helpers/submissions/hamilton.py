"""A hamilton solver with the fault that its argument names, or with none."""

import sys

fault = sys.argv[1]


def wrapped(number, bits):
    return (number + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def has_tour(n, m):
    if fault == "reads-32-bits":
        n, m = wrapped(n, 32), wrapped(m, 32)
    if fault == "reads-a-double":
        n, m = int(float(n)), int(float(m))
    if n == m == 1 and fault == "yes-to-1x1":
        return True
    if min(n, m) == 1 and fault != "forgets-1xN":
        return n + m == 3 and fault != "no-to-1x2"
    if fault == "signed-product":  # in C, a negative odd number % 2 is -1
        return not (wrapped(n * m, 64) > 0 and n * m % 2 == 1)
    return n * m % 2 == 0


for line in sys.stdin.read().splitlines()[1:]:
    n, m = map(int, line.split())
    answer = "Yes" if has_tour(n, m) else "No"
    while fault == "hangs-on-7x9" and (n, m) == (7, 9):
        pass
    if fault == "two-lines" and n == m == 1:
        print(answer)
    ending = "" if fault == "omits-a-newline" and n + m == 3 else " \r\n" if fault == "crlf" else "\n"
    sys.stdout.write((answer.upper() if fault == "upper-case" else answer) + ending)
