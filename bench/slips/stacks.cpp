#include <cstdio>
#include <deque>
#include <stack>
using namespace std;

enum { WHITE, RED, BLUE };
struct Horse { int r, c, dir; };
const int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};  // clockwise from up
const int fromInput[5] = {0, 1, 3, 0, 2};
int N, K, color[16][16];
Horse horse[10];
stack<int> cell[16][16];

bool play(int id) {
    Horse &h = horse[id];
    int nr = h.r + dr[h.dir], nc = h.c + dc[h.dir];
    if (color[nr][nc] == BLUE) {
        h.dir = (h.dir + 2) % 4;
        nr = h.r + dr[h.dir];
        nc = h.c + dc[h.dir];
    }
    if (color[nr][nc] == BLUE) return false;
    stack<int> &from = cell[h.r][h.c], &to = cell[nr][nc];
    deque<int> hand;
    while (!from.empty()) {
        int top = from.top();
        from.pop();
        hand.push_back(top);
        if (top == id) break;
    }
    while (!hand.empty()) {
        int p;
        if (color[nr][nc] == RED) {
            p = hand.front();
            hand.pop_front();
        } else {
            p = hand.back();
            hand.pop_back();
        }
        to.push(p);
        horse[p].r = nr;
        horse[p].c = nc;
    }
    return to.size() >= 4;
}

int game() {
    for (int turn = 1; turn <= 1000; turn++)
        for (int id = 0; id < K; id++)
            if (play(id)) return turn;
    return -1;
}

int main() {
    if (scanf("%d %d", &N, &K) != 2) return 1;
    for (int i = 0; i <= N + 1; i++)
        color[i][0] = color[i][N + 1] = color[0][i] = color[N + 1][i] = BLUE;
    for (int i = 1; i <= N; i++)
        for (int j = 1; j <= N; j++)
            if (scanf("%d", &color[i][j]) != 1) return 1;
    for (int i = 0; i < K; i++) {
        int r, c, d;
        if (scanf("%d %d %d", &r, &c, &d) != 3) return 1;
        horse[i] = {r, c, fromInput[d]};
        cell[r][c].push(i);
    }
    printf("%d\n", game());
}
