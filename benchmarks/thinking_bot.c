/* Computes for THINK_MS of processor time on each move, then plays the first legal one.
 * With IN_THREAD a second thread does that work. With SPIN another thread never stops. */
#include <pthread.h>
#include <stdio.h>
#include <time.h>

static double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static void *think(void *unused) {
    for (double done = 0, last = thread_ms(); done < THINK_MS;) {
        double step = thread_ms() - last;
        last += step;
        done += step < 1 ? step : 1; /* A leap of the clock is the machine's stall, not work. */
    }
    return unused;
}

static void *spin(void *unused) {
    for (volatile unsigned long count = 0;; count++) {}
    return unused;
}

int main(void) {
    char line[4096], move[64];
    pthread_t thread;
    if (SPIN) pthread_create(&thread, NULL, spin, NULL);
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "game %63s", move) == 1) puts("ready");
        if (sscanf(line, "turn %*s %*s %63s", move) == 1) {
            if (IN_THREAD) {
                pthread_create(&thread, NULL, think, NULL);
                pthread_join(thread, NULL);
            } else {
                think(NULL);
            }
            puts(move);
        }
        fflush(stdout);
    }
}
