#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int n, k, a[14][14], X[11], Y[11], D[11];
int dx[5] = {0, 0, 0, -1, 1}, dy[5] = {0, 1, -1, 0, 0};
vector<int> v[14][14];

void put(int p, int x, int y) {
    v[x][y].push_back(p);
    X[p] = x;
    Y[p] = y;
}

int main() {
    cin >> n >> k;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) cin >> a[i][j];
    for (int i = 1; i <= k; i++) {
        cin >> X[i] >> Y[i] >> D[i];
        v[X[i]][Y[i]].push_back(i);
    }
    for (int t = 1; t <= 1000; t++) {
        for (int i = 1; i <= k; i++) {
            int x = X[i], y = Y[i];
            int nx = x + dx[D[i]], ny = y + dy[D[i]];
            vector<int> &cur = v[x][y];
            int s = find(cur.begin(), cur.end(), i) - cur.begin();
            int sz = cur.size();
            if (nx < 1 || ny < 1 || nx > n || ny > n || a[nx][ny] == 2) {
                if (D[i] == 1) D[i] = 2;
                else if (D[i] == 2) D[i] = 1;
                else if (D[i] == 3) D[i] = 4;
                else D[i] = 3;
                int bx = x + dx[D[i]], by = y + dy[D[i]];
                if (bx < 1 || by < 1 || bx > n || by > n) continue;
                if (a[bx][by] == 0) {
                    for (int j = s; j < sz; j++) put(cur[j], bx, by);
                    cur.resize(s);
                } else if (a[bx][by] == 1) {
                    for (int j = sz - 1; j >= s; j--) put(cur[j], bx, by);
                    cur.resize(s);
                }
            } else if (a[nx][ny] == 0) {
                for (int j = s; j < sz; j++) put(cur[j], nx, ny);
                cur.resize(s);
            } else {
                for (int j = sz - 1; j >= s; j--) put(cur[j], nx, ny);
                cur.resize(s);
            }
            if (v[X[i]][Y[i]].size() >= 4) {
                cout << t << "\n";
                return 0;
            }
        }
    }
    cout << -1 << "\n";
    return 0;
}
