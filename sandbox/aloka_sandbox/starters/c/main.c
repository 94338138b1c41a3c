/* A bot that plays every ruleset: it picks among the legal moves that the referee lists. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 128, MAX_PITS = 32 };

static int pits_per_side;

/* Your thinking goes here. `pits` holds South's pits, then North's. So far, fuller is better. */
static int evaluate(const int *pits, const char *move) {
    if (isdigit(move[0])) return 0; /* A Mweso set-up. */
    int pit = isupper(move[0]) ? move[0] - 'A' : pits_per_side + move[0] - 'a';
    return pits[pit] + rand() % 4;
}

static const char *choose(char *position, char **moves, int count) {
    int pits[MAX_PITS];
    for (int pit = 0; pit < 2 * pits_per_side; pit++)
        pits[pit] = atoi(strtok(pit == 0 ? position : NULL, "-"));

    int best = 0, best_value = 0;
    for (int i = 0; i < count; i++) {
        int value = evaluate(pits, moves[i]);
        if (i == 0 || value > best_value) {
            best = i;
            best_value = value;
        }
    }
    return moves[best];
}

int main(void) {
    static char line[65536];
    while (fgets(line, sizeof line, stdin)) {
        char *words[MAX_WORDS];
        int count = 0;
        for (char *word = strtok(line, " \n"); word && count < MAX_WORDS; word = strtok(NULL, " \n"))
            words[count++] = word;
        if (count < 4) continue;

        if (strcmp(words[0], "game") == 0) { /* game RULESET SEAT SEED TIME_CONTROL */
            pits_per_side = strstr(words[1], "mweso") ? 16 : 6;
            srand(strtoul(words[3], NULL, 10));
            puts("ready");
        } else if (strcmp(words[0], "turn") == 0) { /* turn POSITION MILLISECONDS MOVE... */
            puts(choose(words[1], words + 3, count - 3));
        }
        fflush(stdout);
    }
    return 0;
}
