/* The stated baseline: both problems as a careful C programmer would first write them.
 * No cycle check, no tables. The benchmarks build it with -O2. */
#include <stdlib.h>
#include <string.h>

enum { LAST_TILE = 10000, RADIUS = 60, WIDTH = 2 * RADIUS + 1 };

static void lay_spiral(int count, unsigned char *resource) {
    static const int step[6] = {-WIDTH, -1, WIDTH - 1, WIDTH, 1, 1 - WIDTH};
    unsigned char grid[WIDTH * WIDTH] = {0};
    int used[6] = {0, 1}, at = RADIUS * WIDTH + RADIUS, laid = 1;
    grid[at] = resource[1] = 1;
    for (int ring = 1;; ring++)
        for (int side = 0; side < 6; side++)
            for (int place = 0; place < ring; place++) {
                if (laid >= count) return;
                at += step[side == 0 && place == 0 ? 5 : side];
                int taken = 0, best = 0, least = LAST_TILE;
                for (int way = 0; way < 6; way++) taken |= 1 << grid[at + step[way]];
                for (int r = 1; r <= 5; r++)
                    if (!(taken >> r & 1) && used[r] < least) least = used[best = r];
                used[best]++;
                grid[at] = resource[++laid] = best;
            }
}

void spiral_tiles(const int *queries, int count, int *answers) {
    unsigned char resource[LAST_TILE + 1];
    int last = 1;
    for (int i = 0; i < count; i++)
        if (queries[i] > last) last = queries[i];
    lay_spiral(last, resource);
    for (int i = 0; i < count; i++) answers[i] = resource[queries[i]];
}

/* `numbers` is a game in the statement's order. */
static int play(const int *numbers) {
    static const int step[4] = {1, -1, -14, 14};
    int size = *numbers++, count = *numbers++;
    int colour[14 * 14], height[14 * 14] = {0}, stack[14 * 14][4], cell[10], way[10];
    for (int i = 0; i < 14 * 14; i++) colour[i] = 2;
    for (int row = 1; row <= size; row++)
        for (int column = 1; column <= size; column++) colour[14 * row + column] = *numbers++;
    for (int i = 0; i < count; i++, numbers += 3) {
        cell[i] = 14 * numbers[0] + numbers[1];
        way[i] = numbers[2] - 1;
        stack[cell[i]][height[cell[i]]++] = i;
    }
    for (int turn = 1; turn <= 1000; turn++)
        for (int i = 0; i < count; i++) {
            int from = cell[i], to = from + step[way[i]], level = 0;
            if (colour[to] == 2) {
                to = from + step[way[i] ^= 1];
                if (colour[to] == 2) continue;
            }
            while (stack[from][level] != i) level++;
            int top = height[from];
            if (height[to] + top - level >= 4) return turn;
            for (int j = level; j < top; j++) {
                int rider = stack[from][colour[to] == 1 ? top - 1 - (j - level) : j];
                stack[to][height[to]++] = rider;
                cell[rider] = to;
            }
            height[from] = level;
        }
    return -1;
}

void stacks_games(const int *numbers, int games, int *answers) {
    for (int i = 0; i < games; i++) {
        answers[i] = play(numbers);
        numbers += 2 + numbers[0] * numbers[0] + 3 * numbers[1];
    }
}

static void read_numbers(char **text, int count, int *numbers) {
    for (int i = 0; i < count; i++) numbers[i] = (int)strtol(*text, text, 10);
}

void spiral_text(char *text, int *answers) {
    int count, queries[200];
    read_numbers(&text, 1, &count);
    read_numbers(&text, count, queries);
    spiral_tiles(queries, count, answers);
}

void stacks_text(char *text, int games, int *answers) {
    int numbers[2 + 144 + 30];
    for (int i = 0; i < games; i++) {
        read_numbers(&text, 2, numbers);
        read_numbers(&text, numbers[0] * numbers[0] + 3 * numbers[1], numbers + 2);
        answers[i] = play(numbers);
    }
}
