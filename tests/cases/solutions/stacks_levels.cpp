// No stacks: each piece knows its cell and its level.
#include <iostream>
#include <vector>

struct Piece { int cell, step, level; };

int main() {
    int n, k;
    std::cin >> n >> k;
    std::vector<int> colour(256, 2), height(256);
    for (int i = 0; i < n * n; i++) std::cin >> colour[(i / n + 1) * 16 + i % n + 1];
    std::vector<Piece> pieces;
    for (int i = 0, row, column, way; i < k && std::cin >> row >> column >> way; i++) {
        const int steps[] = {0, 1, -1, -16, 16};
        pieces.push_back({row * 16 + column, steps[way], height[row * 16 + column]++});
    }
    for (int turn = 1; turn <= 1000; turn++)
        for (Piece &mover : pieces) {
            if (colour[mover.cell + mover.step] == 2) mover.step = -mover.step;
            int from = mover.cell, to = from + mover.step, base = mover.level;
            if (colour[to] == 2) continue;
            for (Piece &p : pieces)
                if (p.cell == from && p.level >= base) {
                    p.level = height[to] + (colour[to] ? height[from] - 1 - p.level : p.level - base);
                    p.cell = to;
                }
            height[to] += height[from] - base;
            height[from] = base;
            if (height[to] >= 4) return std::cout << turn << "\n", 0;
        }
    std::cout << -1;
}
