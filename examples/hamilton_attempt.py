"""A first attempt at the hamilton problem, for `gridwalk judge` to find fault with."""

for _ in range(int(input())):
    n, m = map(int, input().split())
    print("Yes" if n * m % 2 == 0 else "No")
