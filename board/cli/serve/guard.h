/* Who may use the page. A browser sends requests for any page that it shows, so being on this
 * machine is not enough. */
#ifndef TARSIER_CLI_SERVE_GUARD_H
#define TARSIER_CLI_SERVE_GUARD_H

typedef struct page_guard {
    char token[33];    /* empty without an ADDRESS; then only loopback's names are answered to */
    char address[256]; /* as it was given */
    char machine[256]; /* its host name */
} page_guard;

/* What is absent is NULL. */
typedef struct credentials {
    const char *path;
    const char *host, *origin, *fetch_site; /* the headers Host, Origin and Sec-Fetch-Site */
    const char *token;
} credentials;

/* A sentence that says why the request is refused; NULL if it is not. */
const char *objection_to(const page_guard *guard, const credentials *request);

#endif
