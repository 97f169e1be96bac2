/* The C baseline: both problems from text to answers. It was written for this project, in the
 * style of a strong contestant: it has its own number reader, and no cycle detection.
 * The benchmarks build it with -O2. */
#include <stdint.h>

static int number(const char **text) {
    const char *p = *text;
    int value = 0;
    while (*p < '0') p++;
    while (*p >= '0') value = 10 * value + *p++ - '0';
    *text = p;
    return value;
}

static int used[6];

static int choose(int a, int b, int c) {
    int taken = 1 << a | 1 << b | 1 << c, best = INT32_MAX;
    for (int r = 1; r <= 5; r++) {
        int key = used[r] << 3 | r | (taken >> r & 1) << 30;
        if (key < best) best = key;
    }
    used[best & 7]++;
    return best & 7;
}

void spiral_text(const char *text, int *answers) {
    static unsigned char tile[10500];
    int count = number(&text), last = 1, n = 2, inner = 1;
    for (int i = 0; i < count; i++)
        if ((answers[i] = number(&text)) > last) last = answers[i];
    for (int r = 1; r <= 5; r++) used[r] = r == 1;
    tile[1] = 1;
    for (int ring = 1; n <= last; ring++) {
        int first = n, behind = tile[n - 1];
        for (int side = 0; side < 6; side++) {
            for (int place = 1; place < ring; place++, n++) {
                tile[n] = choose(tile[n - 1], behind, tile[inner]);
                behind = tile[inner++];
            }
            tile[n] = choose(tile[n - 1], behind, side == 5 ? tile[first] : 0);
            n++;
        }
        inner = first;
    }
    for (int i = 0; i < count; i++) answers[i] = tile[answers[i]];
}

static inline __attribute__((always_inline)) int play(const char **text, int bottom_only) {
    static const int step[4] = {1, -1, -16, 16};
    unsigned char colour[256], height[256] = {0}, stack[256][4];
    int size = number(text), count = number(text), cell[10], way[10];
    for (int i = 0; i < 256; i++) colour[i] = 2;
    for (int row = 1; row <= size; row++)
        for (int column = 1; column <= size; column++) colour[16 * row + column] = number(text);
    for (int i = 0; i < count; i++) {
        cell[i] = 16 * number(text);
        cell[i] += number(text);
        way[i] = number(text) - 1;
        stack[cell[i]][height[cell[i]]++] = i;
    }
    for (int turn = 1; turn <= 1000; turn++)
        for (int i = 0; i < count; i++) {
            int from = cell[i], to = from + step[way[i]], top = height[from], level = 0;
            if (bottom_only && stack[from][0] != i) continue;
            if (colour[to] == 2 && colour[to = from + step[way[i] ^= 1]] == 2) continue;
            while (stack[from][level] != i) level++;
            if (height[to] + top - level >= 4) return turn;
            for (int j = level; j < top; j++) {
                int rider = stack[from][colour[to] ? top - 1 - (j - level) : j];
                stack[to][height[to]++] = rider;
                cell[rider] = to;
            }
            height[from] = level;
        }
    return -1;
}

void stacks_text(const char *text, int games, int *answers) {
    for (int i = 0; i < games; i++) answers[i] = play(&text, 0);
}

void bottom_text(const char *text, int games, int *answers) {
    for (int i = 0; i < games; i++) answers[i] = play(&text, 1);
}
