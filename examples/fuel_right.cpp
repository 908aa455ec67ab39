// A right solver for fuel-problem: Dijkstra's algorithm.
#include <cstdio>
#include <queue>
#include <vector>

int main() {
    int cases, rows, columns;
    scanf("%d", &cases);
    for (int k = 1; k <= cases; k++) {
        scanf("%d %d", &rows, &columns);
        std::vector<long long> fuel(rows * columns), best(rows * columns, -1);
        for (auto &each : fuel) scanf("%lld", &each);
        std::priority_queue<std::pair<long long, int>> todo;  // the largest comes first, so costs are negated
        todo.push({-fuel[0], 0});
        while (!todo.empty()) {
            auto [spent, cell] = todo.top();
            todo.pop();
            if (fuel[cell] == 0 || best[cell] >= 0) continue;
            best[cell] = -spent;
            int r = cell / columns, c = cell % columns;
            if (r > 0) todo.push({spent - fuel[cell - columns], cell - columns});
            if (c > 0) todo.push({spent - fuel[cell - 1], cell - 1});
            if (r + 1 < rows) todo.push({spent - fuel[cell + columns], cell + columns});
            if (c + 1 < columns) todo.push({spent - fuel[cell + 1], cell + 1});
        }
        printf("Case %d: %lld\n", k, best.back());
    }
}
