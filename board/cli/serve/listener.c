#include "board/cli/serve/listener.h"
#include "board/cli/fail.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>

/* Gives the port. An address of IPv6 stands in brackets. */
static const char *split_address(const char *text, page_listener *listener)
{
    const char *colon = strrchr(text, ':');
    const char *port = colon ? colon + 1 : text;
    const int length = colon ? (int)(colon - text) : 0;
    const int brackets = length > 1 && text[0] == '[' && text[length - 1] == ']';
    const int name_length = length - 2 * brackets;
    if (!*port || port[strspn(port, "0123456789")] || strtol(port, NULL, 10) > UINT16_MAX ||
        (colon && name_length == 0) || name_length >= (int)sizeof listener->name)
        fail_usage("--serve is '%s'; it must be a port up to 65535, such as 8080, or "
                   "ADDRESS:PORT, such as 0.0.0.0:8080",
                   text);
    snprintf(listener->name, sizeof listener->name, "%.*s", name_length, text + brackets);
    return port;
}

static socklen_t resolve(const char *text, page_listener *listener)
{
    const char *port = split_address(text, listener);
    const struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    const int failure =
        getaddrinfo(*listener->name ? listener->name : "127.0.0.1", port, &hints, &found);
    if (failure)
        fail("cannot serve on %s: %s", text, gai_strerror(failure));
    const socklen_t length = found->ai_addrlen;
    memcpy(&listener->address, found->ai_addr, length);
    freeaddrinfo(found);
    return length;
}

void open_listener(const char *text, page_listener *listener)
{
    socklen_t length = resolve(text, listener);
    struct sockaddr *address = (struct sockaddr *)&listener->address;
    const int descriptor = listener->socket =
        socket(listener->address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    /* Without this option the port stays taken for a minute after a run. */
    const int yes = 1;
    if (descriptor >= 0 &&
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        bind(descriptor, address, length) == 0 && listen(descriptor, SOMAXCONN) == 0 &&
        getsockname(descriptor, address, &length) == 0)
        return;
    fail("cannot serve on %s%s: %s", *listener->name ? "" : "port ", text,
         errno == EADDRINUSE ? "it is already in use; give another port, or 0 for any free one"
                             : strerror(errno));
}

typedef struct address_text {
    char host[NI_MAXHOST], port[NI_MAXSERV];
} address_text;

static address_text describe(const void *address, int family)
{
    address_text text = {"", ""};
    getnameinfo(
        address, family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6),
        text.host, sizeof text.host, text.port, sizeof text.port, NI_NUMERICHOST | NI_NUMERICSERV);
    return text;
}

static void print_address(const char *host, const char *port, const char *token)
{
    const bool has_colons = strchr(host, ':');
    fprintf(stderr, "tarsier: the live page is at http://%s%s%s:%s/%s%s\n", has_colons ? "[" : "",
            host, has_colons ? "]" : "", port, *token ? "?token=" : "", token);
}

/* Gives how many it printed. Browsers take no link-local address, which has a % in it. */
static int print_networks(int family, const char *port, const char *token)
{
    struct ifaddrs *all = NULL;
    int count = 0;
    if (getifaddrs(&all) != 0)
        return 0;
    for (const struct ifaddrs *each = all; each; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != family ||
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
            continue;
        const address_text text = describe(each->ifa_addr, family);
        if (strchr(text.host, '%'))
            continue;
        print_address(text.host, port, token);
        count++;
    }
    freeifaddrs(all);
    return count;
}

void announce_listener(const page_listener *listener, const char *token)
{
    const int family = listener->address.ss_family;
    const address_text text = describe(&listener->address, family);
    if (strcmp(text.host, "0.0.0.0") != 0 && strcmp(text.host, "::") != 0)
        print_address(text.host, text.port, token);
    else if (print_networks(family, text.port, token) == 0)
        print_address("localhost", text.port, token);
}
