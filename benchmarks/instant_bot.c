/* Plays a seeded random legal move and does not think, so that all the time measured is ours. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char line[4096], *words[64];
    while (fgets(line, sizeof line, stdin)) {
        int count = 0;
        for (char *word = strtok(line, " \n"); word && count < 64; word = strtok(NULL, " \n"))
            words[count++] = word;
        if (count > 3 && strcmp(words[0], "game") == 0) {
            srand(atoi(words[3]) + words[2][0]);
            puts("ready");
        } else if (count > 3 && strcmp(words[0], "turn") == 0) {
            puts(words[3 + rand() % (count - 3)]);
        }
        fflush(stdout);
    }
}
