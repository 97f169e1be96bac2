#include <stdio.h>

/* No stacks: each piece remembers its cell and its level there (0 is the bottom). */
int n, k;
int map[13][13], height[13][13];
int row[11], col[11], dir[11], level[11];
int dr[4] = {0, 0, -1, 1};
int dc[4] = {1, -1, 0, 0};

int blocked(int r, int c) {
    if (r < 1 || r > n || c < 1 || c > n) return 1;
    return map[r][c] == 2;
}

int main(void) {
    int i, j, t;
    if (scanf("%d %d", &n, &k) != 2) return 1;
    for (i = 1; i <= n; i++)
        for (j = 1; j <= n; j++)
            if (scanf("%d", &map[i][j]) != 1) return 1;
    for (i = 1; i <= k; i++) {
        if (scanf("%d %d %d", &row[i], &col[i], &dir[i]) != 3) return 1;
        dir[i]--;
        height[row[i]][col[i]] = 1;
    }
    for (t = 1; t <= 1000; t++) {
        for (i = 1; i <= k; i++) {
            int r = row[i], c = col[i];
            int nr, nc, base, count;
            if (blocked(r + dr[dir[i]], c + dc[dir[i]])) dir[i] ^= 1;
            nr = r + dr[dir[i]];
            nc = c + dc[dir[i]];
            if (blocked(nr, nc)) continue;
            base = level[i];
            count = height[r][c] - base;
            for (j = 1; j <= k; j++) {
                int offset = level[j] - base;
                if (row[j] != r || col[j] != c) continue;
                if (offset < 0) continue;
                if (map[nr][nc] == 1) offset = count - 1 - offset;
                level[j] = height[nr][nc] + offset;
                row[j] = nr;
                col[j] = nc;
            }
            height[r][c] -= count;
            height[nr][nc] += count;
            if (height[nr][nc] >= 4) {
                printf("%d\n", t);
                return 0;
            }
        }
    }
    printf("-1\n");
    return 0;
}
