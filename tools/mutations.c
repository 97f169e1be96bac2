/* Plays the stacking game with a mutation: one wrong effect, in the moves that have some given
 * facts. mutations.py loads this file and explains the method. It shares no code with hexstack. */
#include <stdint.h>
#include <string.h>

enum { WHITE, RED, BLUE, EDGE };
enum { SIZE = 12, PIECES = 10, LIMIT = 1000, SHORT = 6, WORDS = 16 };

/* Each effect is also a fact: that it would change the move. mutations.py names these bits. */
enum {
    STAYS, KEEPS_WAY, TURNS_AFTER, TURNS_RIDERS, FLIPS_LOAD, FLIPS_ALL, DROPS_RIDERS, TAKES_ALL,
    GOES_UNDER, MISSES_END, ENTERS_BLUE, EFFECTS,
    FACES = EFFECTS, AHEAD = FACES + 4, BEHIND = AHEAD + 4, STANDS_ON = BEHIND + 4,
    RIDERS = STANDS_ON + 3, BELOW = RIDERS + 3, JOINS = BELOW + 3,
    FIRST_ROW = JOINS + 4, LAST_ROW, FIRST_COLUMN, LAST_COLUMN, FIRST_PIECE, LAST_PIECE,
    LARGEST_BOARD, ROW_12, COLUMN_12, PIECE_10,
    ONTO_RED, BLOCKED, HELD, WAS_CARRIED, HAS_TURNED, WAS_BLOCKED, MAKES_FIVE, NOT_LAST_PIECE,
    FACTS
};
#define FACT(bit, holds) ((uint64_t)((holds) != 0) << (bit))
#define ONE_OF(first, values, value) ((value) < (values) ? FACT((first) + (value), 1) : 0)

typedef struct { uint8_t size, count, board[SIZE][SIZE], pieces[PIECES][3]; } Game;
typedef struct { uint64_t effect, facts; } Mutation;
static const Mutation NO_MUTATION = {EFFECTS, 0};
static const int DOWN[] = {0, 0, -1, 1}, ACROSS[] = {1, -1, 0, 0};

static int colour(const Game *game, unsigned row, unsigned column) {
    return row < game->size && column < game->size ? game->board[row][column] : EDGE;
}

static void reverse(uint8_t *from, uint8_t *to) {
    for (uint8_t kept; from < --to; from++) kept = *from, *from = *to, *to = kept;
}

/* The turn that ends the game, or -1. `seen`, if given, gets the facts of each move. */
static int play(const Game *game, int bottom_only, Mutation mutation, int limit, uint64_t *seen) {
    uint8_t pile[SIZE][SIZE][PIECES], height[SIZE][SIZE] = {{0}};
    int row[PIECES], column[PIECES], way[PIECES], last = game->size - 1;
    uint64_t past[PIECES] = {0};
    for (int p = 0; p < game->count; p++) {
        row[p] = game->pieces[p][0] - 1, column[p] = game->pieces[p][1] - 1;
        way[p] = game->pieces[p][2] - 1;
        pile[row[p]][column[p]][height[row[p]][column[p]]++] = p;
    }
    for (int turn = 1; turn <= limit; turn++)
        for (int p = 0; p < game->count; p++) {
            int r = row[p], c = column[p], w = way[p], level = 0;
            uint8_t *here = pile[r][c];
            while (here[level] != p) level++;
            int held = bottom_only && level;
            if (held) {
                uint64_t facts = FACT(HELD, 1) | (past[p] & FACT(WAS_CARRIED, 1));
                if (seen) *seen++ = facts;
                /* A mutation of a held piece's move lets the piece move. */
                uint64_t wanted = mutation.facts;
                if (!(wanted & FACT(HELD, 1)) || (facts & wanted) != wanted) continue;
            }
            int ahead = colour(game, r + DOWN[w], c + ACROSS[w]);
            int behind = colour(game, r - DOWN[w], c - ACROSS[w]);
            int turns = ahead >= BLUE, moves = !turns || behind < BLUE;
            int to_r = r + moves * DOWN[w ^ turns], to_c = c + moves * ACROSS[w ^ turns];
            int riders = height[r][c] - level - 1, under = moves * height[to_r][to_c];
            int onto_red = moves && game->board[to_r][to_c] == RED;
            uint64_t facts = past[p]
                | FACT(STAYS, moves) | FACT(KEEPS_WAY, turns) | FACT(TURNS_AFTER, 1)
                | FACT(TURNS_RIDERS, riders) | FACT(FLIPS_LOAD, moves && riders)
                | FACT(FLIPS_ALL, moves && (under || riders)) | FACT(DROPS_RIDERS, moves && riders)
                | FACT(TAKES_ALL, moves && level) | FACT(GOES_UNDER, under)
                | FACT(MISSES_END, moves && under + riders >= 3)
                | FACT(ENTERS_BLUE, ahead == BLUE || (turns && behind == BLUE))
                | ONE_OF(FACES, 4, w) | ONE_OF(AHEAD, 4, ahead) | ONE_OF(BEHIND, 4, behind)
                | ONE_OF(STANDS_ON, 3, game->board[r][c]) | ONE_OF(RIDERS, 3, riders)
                | ONE_OF(BELOW, 3, level) | ONE_OF(JOINS, 4, under)
                | FACT(FIRST_ROW, !r || !to_r) | FACT(LAST_ROW, r == last || to_r == last)
                | FACT(FIRST_COLUMN, !c || !to_c) | FACT(LAST_COLUMN, c == last || to_c == last)
                | FACT(FIRST_PIECE, !p) | FACT(LAST_PIECE, p == game->count - 1)
                | FACT(LARGEST_BOARD, game->size == SIZE) | FACT(PIECE_10, p == PIECES - 1)
                | FACT(ROW_12, r == SIZE - 1 || to_r == SIZE - 1)
                | FACT(COLUMN_12, c == SIZE - 1 || to_c == SIZE - 1)
                | FACT(ONTO_RED, onto_red) | FACT(BLOCKED, !moves)
                | FACT(MAKES_FIVE, under + riders >= 4)
                | FACT(NOT_LAST_PIECE, p < game->count - 1);
            if (seen) *seen++ = facts;
            int applies = (facts & mutation.facts) == mutation.facts;
            int effect = applies ? (int)mutation.effect : EFFECTS;
            if (effect == ENTERS_BLUE) {
                turns = !moves && behind == BLUE, moves = 1, onto_red = 0;
                to_r = r + DOWN[w ^ turns], to_c = c + ACROSS[w ^ turns];
                under = height[to_r][to_c];
            }

            past[p] |= FACT(moves ? HAS_TURNED : WAS_BLOCKED, turns);
            way[p] ^= (turns && effect != KEEPS_WAY) ^ (effect == TURNS_AFTER);
            for (int i = 1; i <= riders; i++) {
                way[here[level + i]] ^= effect == TURNS_RIDERS;
                past[here[level + i]] |= FACT(WAS_CARRIED, moves);
            }
            if (!moves || effect == STAYS) continue;
            if (effect == TAKES_ALL) level = 0;
            int load = effect == DROPS_RIDERS ? 1 : height[r][c] - level;
            uint8_t *there = pile[to_r][to_c], *landed = there + (effect == GOES_UNDER ? 0 : under);
            if (effect == GOES_UNDER) memmove(there + load, there, under);
            memcpy(landed, here + level, load);
            memmove(here + level, here + level + load, height[r][c] - level - load);
            for (int i = 0; i < load; i++) row[landed[i]] = to_r, column[landed[i]] = to_c;
            height[r][c] -= load, height[to_r][to_c] += load;
            if (effect == FLIPS_ALL) reverse(there, there + under + load);
            else if (onto_red != (effect == FLIPS_LOAD)) reverse(landed, landed + load);
            if (under + load >= 4 && effect != MISSES_END) return turn;
        }
    return -1;
}

int answer(const Game *game, int bottom_only, const Mutation *mutation) {
    return play(game, bottom_only, *mutation, LIMIT, NULL);
}

/* For each game, a row with the facts of the moves of its first turns, and then zeros. */
void list_facts(const Game *games, int count, int bottom_only, int turns, uint64_t *rows) {
    for (int i = 0; i < count; i++)
        play(games + i, bottom_only, NO_MUTATION, turns, rows + (size_t)i * turns * PIECES);
}

/* For each game, the index of the last of `sets` whose facts all hold of one of its moves, or -1.
 * Only games that end within that set's entry in `turns` count. */
void last_sets(const Game *games, int count, int bottom_only, const uint64_t *sets,
               const int32_t *turns, int set_count, int32_t *found) {
    for (int i = 0; i < count; i++) {
        uint64_t seen[SHORT * PIECES + 1] = {0};
        int end = play(games + i, bottom_only, NO_MUTATION, SHORT, seen), last = -1;
        for (const uint64_t *move = seen; *move; move++)
            for (int s = set_count - 1; s > last; s--)
                if ((*move & sets[s]) == sets[s]) last = s;
        found[i] = end > 0 && last >= 0 && end <= turns[last] ? last : -1;
    }
}

/* Writes the indices of the mutations that change the game's answer. Returns their number. */
int list_caught(const Game *game, int bottom_only, const Mutation *mutations, int count,
                int32_t *found) {
    uint64_t seen[LIMIT * PIECES + 1], moves_with[FACTS][WORDS] = {{0}};
    int right = play(game, bottom_only, NO_MUTATION, LIMIT, NULL), moves = 0, caught = 0;
    int turns = right < 0 ? LIMIT : right;
    memset(seen, 0, (turns * PIECES + 1) * sizeof *seen);
    play(game, bottom_only, NO_MUTATION, turns, seen);
    /* A mutation is played only if some move has all its facts. In a long game moves share bits. */
    for (; seen[moves]; moves++)
        for (uint64_t left = seen[moves]; left; left &= left - 1)
            moves_with[__builtin_ctzll(left)][moves / 64 % WORDS] |= (uint64_t)1 << moves % 64;
    for (int s = 0; s < count; s++) {
        uint64_t shared = 0;
        for (int word = 0; word < WORDS && 64 * word < moves && !shared; word++) {
            shared = ~(uint64_t)0;
            for (uint64_t left = mutations[s].facts; left && shared; left &= left - 1)
                shared &= moves_with[__builtin_ctzll(left)][word];
        }
        if (shared && play(game, bottom_only, mutations[s], turns, NULL) != right)
            found[caught++] = s;
    }
    return caught;
}
