/* No grid: a tile's inner neighbours are found by counting. */
#include <stdio.h>

static int tile[10400] = {0, 1}, used[6] = {0, 1};

int main(void) {
    int n = 1, inner = 1, count, query;
    for (int ring = 1; n < 10000; ring++) {
        int first = n + 1, behind = n;
        for (int i = 1; i <= 6 * ring; i++) {
            int barred = 1 << tile[n] | 1 << tile[behind], best = 0;
            if (i % ring) barred |= 1 << tile[behind = ++inner];
            if (i == 6 * ring) barred |= 1 << tile[first];
            for (int r = 1; r <= 5; r++)
                if (!(barred >> r & 1) && (!best || used[r] < used[best])) best = r;
            used[tile[++n] = best]++;
        }
    }
    if (scanf("%d", &count) != 1) return 1;
    while (count-- && scanf("%d", &query) == 1) printf("%d ", tile[query]);
    return 0;
}
