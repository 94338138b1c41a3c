/* Baobab: Awalé by alpha-beta to a fixed depth, with a move generator of its own. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH = 8, SEED = 10, HUGE_LEAD = 10000 };

/* Seen by the player to move: his pits are 0 to 5. */
typedef struct {
    int pits[12];
    int lead;
} Board;

static int row_seeds(const int *row) {
    return row[0] + row[1] + row[2] + row[3] + row[4] + row[5];
}

/* Plays a pit and turns the board round. Returns 0 if the move is not legal. */
static int play(const Board *before, int origin, Board *after) {
    int pits[12], hand = before->pits[origin], at = origin, taken = 0;
    if (hand == 0) return 0;
    memcpy(pits, before->pits, sizeof pits);
    for (pits[origin] = 0; hand > 0; hand--) {
        do at = (at + 1) % 12; while (at == origin);
        pits[at]++;
    }
    int theirs = row_seeds(pits + 6), first = at;
    if (theirs == 0) return 0;
    while (first >= 6 && (pits[first] == 2 || pits[first] == 3)) taken += pits[first--];
    if (taken == theirs) taken = 0;
    while (taken && at > first) pits[at--] = 0;
    for (int pit = 0; pit < 12; pit++) after->pits[pit] = pits[(pit + 6) % 12];
    after->lead = -(before->lead + taken);
    return 1;
}

/* In tenths of a seed. A seed on his own side is worth a little: he may keep it at the end. */
static int search(const Board *board, int depth, int alpha, int beta, int *best_pit) {
    int kept = row_seeds(board->pits) - row_seeds(board->pits + 6), moved = 0;
    if (depth == 0) return SEED * board->lead + kept;
    for (int pit = 5; pit >= 0 && alpha < beta; pit--) {
        Board after;
        if (!play(board, pit, &after)) continue;
        moved = 1;
        int value = -search(&after, depth - 1, -beta, -alpha, NULL);
        if (value > alpha) {
            alpha = value;
            if (best_pit) *best_pit = pit;
        }
    }
    return moved ? alpha : SEED * (board->lead + kept);
}

static void answer(char *position) {
    int counts[14], pit = 0;
    for (int i = 0; i < 14; i++) counts[i] = (int)strtol(position, &position, 10), position++;
    int north = *position == 'N';
    Board board = {.lead = counts[12 + north] - counts[13 - north]};
    for (int i = 0; i < 12; i++) board.pits[i] = counts[(i + 6 * north) % 12];
    int value = search(&board, DEPTH, -HUGE_LEAD, HUGE_LEAD, &pit);
    printf("%c %+.1f depth %d\n", (north ? 'a' : 'A') + pit, (double)value / SEED, DEPTH);
}

int main(void) {
    char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "game ", 5) == 0) puts("ready");
        if (strncmp(line, "turn ", 5) == 0) answer(line + 5);
        fflush(stdout);
    }
}
