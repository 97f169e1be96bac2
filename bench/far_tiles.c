/* Prints tests/cases/far-tiles.txt by laying every tile. It shares no code with hexstack.
 *
 *     cc -O2 bench/far_tiles.c -o far_tiles && ./far_tiles 12 > tests/cases/far-tiles.txt
 *
 * A line is a tile number and the 40 resources from there, which end on a power of ten.
 * Up to 10^10 takes half a minute, and 10^12 about an hour. */
#include <stdio.h>
#include <stdlib.h>

/* A state is the last tile, above two bits for each resource: its count less the least count. */
enum { STATES = 6 << 10, LOST = 0, SHOWN = 40 };
static unsigned short after[6][6][STATES]; /* by the two other neighbours, where 0 is none */

static int apply_rule(int state, int a, int b) {
    int used[6], best = 0, least = 4;
    for (int r = 1; r <= 5; r++) used[r] = state >> 2 * (r - 1) & 3;
    for (int r = 1; r <= 5; r++)
        if (r != a && r != b && r != state >> 10 && (!best || used[r] < used[best])) best = r;
    used[best]++;
    for (int r = 1; r <= 5; r++) least = used[r] < least ? used[r] : least;
    if (state == LOST || used[best] - least > 3) return LOST;
    state = best << 10;
    for (int r = 1; r <= 5; r++) state |= (used[r] - least) << 2 * (r - 1);
    return state;
}

int main(int count, char **arguments) {
    static unsigned char rings[2][6 * 600000] = {{1}};
    int powers = count > 1 ? atoi(arguments[1]) : 10, power = 6;
    long long laid = 1, goal = 1000000;
    size_t state = 1 << 10 | 1;
    for (int i = 0; i < 36 * STATES; i++)
        after[i / STATES / 6][i / STATES % 6][i % STATES] =
            apply_rule(i % STATES, i / STATES / 6, i / STATES % 6);
    for (int ring = 1; power <= powers && power <= 12; ring++) {
        unsigned char *first = rings[ring % 2], *tile = first, *inner = rings[1 - ring % 2];
        int behind = state >> 10;
        for (int side = 0; side < 6; side++) {
            for (int place = 1; place < ring; place++, behind = *inner++)
                *tile++ = (state = after[behind][*inner][state]) >> 10;
            *tile++ = (state = after[behind][side == 5 ? *first : 0][state]) >> 10;
        }
        if (state == LOST) return fprintf(stderr, "the counts differ by 4 in ring %d\n", ring);
        for (long long n = goal - SHOWN + 1; n <= goal; n++) {
            if (n <= laid || n > laid + 6 * ring) continue;
            if (n == goal - SHOWN + 1) printf("%lld ", n);
            printf(n == goal ? "%d\n" : "%d", first[n - laid - 1]);
        }
        fflush(stdout);
        if ((laid += 6 * ring) >= goal) goal *= 10, power++;
    }
    return 0;
}
