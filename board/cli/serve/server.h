/* The page's HTTP server. Each connection has a thread, which meets the run only in exchange.h. */
#ifndef TARSIER_CLI_SERVE_SERVER_H
#define TARSIER_CLI_SERVE_SERVER_H

#include <stdbool.h>

/* Serves at "[ADDRESS:]PORT", and prints the page's address. */
void start_server(const char *address);

/* What every request is told once the exchange has closed. Call it before that. */
void set_farewell(const char *text);

bool has_had_visitor(void);

/* Close the exchange first. */
void stop_server(void);

#endif
