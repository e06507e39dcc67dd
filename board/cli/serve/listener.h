/* The socket that --serve names. */
#ifndef TARSIER_CLI_SERVE_LISTENER_H
#define TARSIER_CLI_SERVE_LISTENER_H

#include <sys/socket.h>

typedef struct page_listener {
    int socket;
    char name[256]; /* the ADDRESS as it was given; empty without one */
    struct sockaddr_storage address;
} page_listener;

/* Listens at "[ADDRESS:]PORT". */
void open_listener(const char *text, page_listener *listener);

/* Prints where a browser finds it: a line for each network, if it listens on all. */
void announce_listener(const page_listener *listener, const char *token);

#endif
