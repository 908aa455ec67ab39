// A faulty solver for routes-problem: it takes the remainder only at the end, when 64 bits have overflowed.
#include <stdio.h>

int main(void) {
    int rows, columns;
    char row[1001];
    while (scanf("%d %d", &rows, &columns) == 2 && rows > 0) {
        unsigned long long routes[1001] = {0, 1};
        for (int r = 0; r < rows; r++) {
            scanf("%1000s", row);
            for (int c = 1; c <= columns; c++) routes[c] = row[c - 1] == '#' ? 0 : routes[c] + routes[c - 1];
        }
        printf("%llu\n", routes[columns] % 998244353);
    }
}
