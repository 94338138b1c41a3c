/* An Awalé bot that looks two moves ahead, and has two kinds of options.
 *
 * The weights of its evaluation are those of any such bot, and only games can tell their best
 * values. The dials only add noise to its judgement: least at their PRESET values, and more the
 * further they are from there. So their best values are known. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PITS = 12, ROW = 6, DEPTH = 2 };
enum { HOARDING, MOBILITY, GAIN, SCALE, COUNT, MARGIN, UNUSED, OPTIONS };

static const char *const NAMES[OPTIONS] = {"hoarding", "mobility", "gain",  "scale",
                                           "count",    "margin",   "unused"};
static const double PRESET[OPTIONS] = {0.2, 0.4, 6.5, 30, 3, 0, 0};
static double options[OPTIONS];

/* The mover's pits come first. */
typedef struct {
    int pits[PITS];
} Board;

static int sum(const int *row) { return row[0] + row[1] + row[2] + row[3] + row[4] + row[5]; }

/* Gives the seeds captured, and turns the board to the other player. */
static int sow(const Board *before, int pit, Board *after) {
    Board board = *before;
    int last = pit, captured = 0;
    for (; board.pits[pit] > 0; board.pits[pit]--) {
        last = (last + 1 + ((last + 1) % PITS == pit)) % PITS;
        board.pits[last]++;
    }
    for (; last >= ROW && (board.pits[last] == 2 || board.pits[last] == 3); last--) {
        captured += board.pits[last];
        board.pits[last] = 0;
    }
    for (int each = 0; each < PITS; each++) {
        after->pits[each] = board.pits[(each + ROW) % PITS];
    }
    return captured;
}

static double evaluate(const Board *board) {
    int mobility = 0;
    for (int pit = 0; pit < ROW; pit++) {
        mobility += (board->pits[pit] > 0) - (board->pits[pit + ROW] > 0);
    }
    return options[HOARDING] * (sum(board->pits) - sum(board->pits + ROW)) +
           options[MOBILITY] * mobility;
}

static double value_of(const Board *board, int pit, int depth) {
    Board next;
    int captured = sow(board, pit, &next);
    double reply = depth == 1 || sum(next.pits) == 0 ? evaluate(&next) : -HUGE_VAL;
    for (int other = 0; other < ROW && depth > 1; other++) {
        if (next.pits[other] > 0) {
            reply = fmax(reply, value_of(&next, other, depth - 1));
        }
    }
    return captured - reply;
}

/* One dial is smooth, one lopsided, one a whole number, and one best at a bound. */
static double noise(void) {
    double gain = (options[GAIN] - PRESET[GAIN]) / 4, scale = log(options[SCALE] / PRESET[SCALE]);
    double count = (options[COUNT] - PRESET[COUNT]) / 4, margin = options[MARGIN] - PRESET[MARGIN];
    return 0.01 + gain * gain + scale * scale / 2 + count * count + margin;
}

static char choose(char *position, char *const *moves, int count) {
    Board board;
    int first = moves[0][0] >= 'a' ? ROW : 0;
    for (int pit = 0; pit < PITS; pit++) {
        board.pits[(pit + first) % PITS] = (int)strtol(position, &position, 10);
        position++;
    }
    char best = moves[0][0];
    double most = -HUGE_VAL;
    for (int each = 0; each < count; each++) {
        int pit = moves[each][0] - (first ? 'a' : 'A');
        double value = value_of(&board, pit, DEPTH) + noise() * drand48();
        if (value > most) {
            most = value;
            best = moves[each][0];
        }
    }
    return best;
}

int main(int argc, char **argv) {
    memcpy(options, PRESET, sizeof options);
    for (int each = 1; each < argc; each++) {
        for (int option = 0; option < OPTIONS; option++) {
            if (strncmp(argv[each] + 2, NAMES[option], strlen(NAMES[option])) == 0) {
                options[option] = strtod(argv[each] + 3 + strlen(NAMES[option]), NULL);
            }
        }
    }

    char line[4096], *words[16];
    while (fgets(line, sizeof line, stdin)) {
        int count = 0;
        for (char *word = strtok(line, " \n"); word && count < 16; word = strtok(NULL, " \n")) {
            words[count++] = word;
        }
        if (count > 3 && strcmp(words[0], "game") == 0) {
            srand48(strtol(words[3], NULL, 10) + words[2][0]);
            puts("ready");
        } else if (count > 3 && strcmp(words[0], "turn") == 0) {
            printf("%c\n", choose(words[1], words + 3, count - 3));
        }
        (void)fflush(stdout);
    }
}
