/* Puts a server on loopback at a distance: delaying_proxy PORT SERVER_PORT MICROSECONDS.
   Each question waits that long on its way. In Python this would take a tenth of the cores. */

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

struct link {
    int client, server;
};

static unsigned delay;

static struct sockaddr_in loopback(const char *port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons(atoi(port)),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static void carry(int from, int to, unsigned wait) {
    char buffer[1 << 16];
    int on = 1;
    setsockopt(to, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    for (ssize_t size; (size = read(from, buffer, sizeof buffer)) > 0;) {
        if (wait) usleep(wait);
        if (send(to, buffer, size, MSG_NOSIGNAL) != size) break;
    }
    shutdown(to, SHUT_RDWR);
}

static void *answers(void *argument) {
    const struct link *link = argument;
    carry(link->server, link->client, 0);
    return NULL;
}

static void *questions(void *argument) {
    struct link *link = argument;
    pthread_t other;
    if (pthread_create(&other, NULL, answers, link)) exit(1);
    carry(link->client, link->server, delay);
    pthread_join(other, NULL);
    close(link->client);
    close(link->server);
    free(link);
    return NULL;
}

int main(int count, char **arguments) {
    if (count != 4) return 2;
    struct sockaddr_in own = loopback(arguments[1]), server = loopback(arguments[2]);
    delay = atoi(arguments[3]);
    prctl(PR_SET_TIMERSLACK, 1);
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, (struct sockaddr *)&own, sizeof own) || listen(listener, 256)) return 1;
    for (;;) {
        struct link *link = malloc(sizeof *link);
        if (!link) return 1;
        link->client = accept(listener, NULL, NULL);
        link->server = socket(AF_INET, SOCK_STREAM, 0);
        pthread_t thread;
        if (connect(link->server, (struct sockaddr *)&server, sizeof server) ||
            pthread_create(&thread, NULL, questions, link))
            exit(1);
        pthread_detach(thread);
    }
}
