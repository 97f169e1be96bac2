#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Piece {
    int y, x, dir;
};

const int dy[5] = {0, 0, 0, -1, 1};
const int dx[5] = {0, 1, -1, 0, 0};
const int opposite[5] = {0, 2, 1, 4, 3};
int N, K;
vector<vector<int>> color(14, vector<int>(14, 2));  // blue all round the board
vector<int> cell[14][14];
vector<Piece> pieces;

void movePiece(int id) {
    Piece &p = pieces[id];
    int ny = p.y + dy[p.dir], nx = p.x + dx[p.dir];
    if (color[ny][nx] == 2) {
        p.dir = opposite[p.dir];
        ny = p.y + dy[p.dir];
        nx = p.x + dx[p.dir];
        if (color[ny][nx] == 2) return;
    }
    vector<int> &from = cell[p.y][p.x];
    vector<int> &to = cell[ny][nx];
    auto it = find(from.begin(), from.end(), id);
    vector<int> moving(it, from.end());
    from.erase(it, from.end());
    if (color[ny][nx] == 1) reverse(moving.begin(), moving.end());
    for (int m : moving) {
        to.push_back(m);
        pieces[m].y = ny;
        pieces[m].x = nx;
    }
}

bool finished() {
    for (int y = 1; y <= N; y++)
        for (int x = 1; x <= N; x++)
            if (cell[y][x].size() >= 4) return true;
    return false;
}

int main() {
    cin >> N >> K;
    for (int y = 1; y <= N; y++)
        for (int x = 1; x <= N; x++) cin >> color[y][x];
    for (int i = 0; i < K; i++) {
        Piece p;
        cin >> p.y >> p.x >> p.dir;
        pieces.push_back(p);
        cell[p.y][p.x].push_back(i);
    }
    int turn = 0;
    bool over = false;
    while (!over && turn < 1000) {
        turn++;
        for (int i = 0; i < K && !over; i++) {
            movePiece(i);
            over = finished();
        }
    }
    cout << (over ? turn : -1) << "\n";
    return 0;
}
