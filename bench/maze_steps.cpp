// The fewest steps from S to E, or -1: a right program for the judge to pass.
#include <iostream>
#include <string>
#include <vector>

int main() {
    int rows, columns;
    std::cin >> rows >> columns;
    std::string cells;
    for (std::string row; std::cin >> row;) cells += row;
    std::vector<int> away(cells.size(), -1), queue{int(cells.find('S'))};
    away[queue[0]] = 0;
    for (size_t next = 0; next < queue.size(); next++) {
        int cell = queue[next], column = cell % columns;
        for (int other : {cell - columns, cell + columns, column ? cell - 1 : -1, column + 1 < columns ? cell + 1 : -1}) {
            if (other < 0 || other >= rows * columns || cells[other] == '#' || away[other] >= 0) continue;
            away[other] = away[cell] + 1;
            queue.push_back(other);
        }
    }
    std::cout << away[cells.find('E')] << "\n";
}
