/* Mpologoma, the lion: Mweso by alpha-beta to a fixed depth, with a move generator of its own. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH = 5, MAX_LAPS = 1000, WIN = 1000 };

/* Each camp in its owner's sowing order: 0 to 7 are the outer row, 8 to 15 the inner. */
typedef struct {
    unsigned char mine[16], theirs[16];
} Board;

/* Sows a whole turn, and returns the board as the opponent sees it. */
static Board play(Board board, int at) {
    for (int lap = 1;; lap++) {
        int hand = board.mine[at];
        for (board.mine[at] = 0; hand > 0; hand--) board.mine[at = (at + 1) % 16]++;
        if (board.mine[at] == 1 || lap == MAX_LAPS) break;
        if (at < 8 || board.mine[15 - at]) continue;
        unsigned char *inner = &board.theirs[23 - at], *outer = &board.theirs[at - 8];
        if (*inner && *outer) {
            board.mine[at] += *inner + *outer;
            *inner = *outer = 0;
        }
    }
    Board turned;
    memcpy(turned.mine, board.theirs, 16);
    memcpy(turned.theirs, board.mine, 16);
    return turned;
}

static int search(Board board, int depth, int alpha, int beta, int *best_pit) {
    int lead = 0, can_move = 0;
    for (int pit = 0; pit < 16; pit++) {
        lead += board.mine[pit] - board.theirs[pit];
        can_move |= board.mine[pit] >= 2;
    }
    if (!can_move) return -WIN - depth; /* The sooner a win, the better. */
    if (depth == 0) return lead;
    for (int pit = 0; pit < 16 && alpha < beta; pit++) {
        if (board.mine[pit] < 2) continue;
        int value = -search(play(board, pit), depth - 1, -beta, -alpha, NULL);
        if (value <= alpha) continue;
        alpha = value;
        if (best_pit) *best_pit = pit;
    }
    return alpha;
}

static void pounce(char *text) {
    unsigned char camps[2][16];
    for (int i = 0; i < 32; i++, text++) camps[i / 16][i % 16] = (int)strtol(text, &text, 10);
    int seat = *text == 'N', pit = 0;
    if (strchr(text, ',')) {
        puts("4,4,4,4,4,4,4,4,0,0,0,0,0,0,0,0");
        return;
    }
    Board board;
    memcpy(board.mine, camps[seat], 16);
    memcpy(board.theirs, camps[!seat], 16);
    int value = search(board, DEPTH, -2 * WIN, 2 * WIN, &pit);
    putchar((seat ? 'a' : 'A') + pit);
    if (abs(value) < WIN) printf(" %+d depth %d\n", value, DEPTH);
    else puts(value > 0 ? " the hunt is over" : " cornered");
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        if (!strncmp(line, "turn ", 5)) pounce(line + 5);
        else if (!strncmp(line, "game ", 5)) puts("ready");
    }
}
