#include <stdio.h>

/* Each cell knows its top piece, each piece the one under it; 0 means none. */
static int n, k, map[13][13], top[13][13], count[13][13];
static int row[11], col[11], dir[11], under[11];
static const int dr[] = {0, 0, 0, -1, 1}, dc[] = {0, 1, -1, 0, 0};

static int wall(int r, int c) {
    if (r < 1 || r > n || c < 1 || c > n) return 1;
    return map[r][c] == 2;
}

static int move(int p) {
    int r = row[p], c = col[p];
    if (wall(r + dr[dir[p]], c + dc[dir[p]])) dir[p] += dir[p] % 2 ? 1 : -1;
    int nr = r + dr[dir[p]], nc = c + dc[dir[p]];
    if (wall(nr, nc)) return 0;
    int head = top[r][c], rest = under[p], moved = 0;
    top[r][c] = rest;
    under[p] = 0;
    for (int q = head; q != 0; q = under[q]) {
        row[q] = nr;
        col[q] = nc;
        moved++;
    }
    if (map[nr][nc] == 1) {
        int prev = top[nr][nc];
        for (int q = head; q != 0;) {
            int next = under[q];
            under[q] = prev;
            prev = q;
            q = next;
        }
        top[nr][nc] = p;
    } else {
        under[p] = top[nr][nc];
        top[nr][nc] = head;
    }
    count[r][c] -= moved;
    count[nr][nc] += moved;
    return count[nr][nc] >= 4;
}

int main(void) {
    if (scanf("%d %d", &n, &k) != 2) return 1;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++)
            if (scanf("%d", &map[i][j]) != 1) return 1;
    for (int p = 1; p <= k; p++) {
        if (scanf("%d %d %d", &row[p], &col[p], &dir[p]) != 3) return 1;
        top[row[p]][col[p]] = p;
        count[row[p]][col[p]] = 1;
    }
    int turn, done = 0;
    for (turn = 1; turn <= 1000; turn++) {
        for (int p = 1; p <= k && !done; p++) done = move(p);
        if (done) break;
    }
    printf("%d\n", done ? turn : -1);
    return 0;
}
