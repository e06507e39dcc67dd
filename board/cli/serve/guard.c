#include "board/cli/serve/guard.h"

#include <arpa/inet.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum {
    NAME_ROOM = 256
};

/* Takes NAME from "NAME", "NAME:PORT" or "[NAME]:PORT". Any port will do: a tunnel has its own. */
static bool name_in_host(const char *host, char name[NAME_ROOM])
{
    const bool has_brackets = host[0] == '[';
    const char *start = host + has_brackets;
    const size_t length = strcspn(start, has_brackets ? "]" : ":");
    if (length == 0 || length >= NAME_ROOM || (has_brackets && !start[length]))
        return false;
    memcpy(name, start, length);
    name[length] = '\0';
    const char *rest = start + length + has_brackets;
    return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

static bool is_numeric(const char *name)
{
    struct in6_addr address;
    return inet_pton(AF_INET, name, &address) == 1 || inet_pton(AF_INET6, name, &address) == 1;
}

/* In whichever domain the network puts it, such as pi.local or pi.lan. */
static bool names_machine(const char *name, const char *machine)
{
    const size_t length = strcspn(name, ".");
    return length == strcspn(machine, ".") && strncasecmp(name, machine, length) == 0;
}

/* Another site could make its own name lead here, and would then count as the page's origin. */
static bool is_own_host(const page_guard *guard, const char *host)
{
    char name[NAME_ROOM];
    if (!host || !name_in_host(host, name))
        return false;
    if (strcasecmp(name, "localhost") == 0 || strcmp(name, "127.0.0.1") == 0 ||
        strcmp(name, "::1") == 0)
        return true;
    return *guard->token && (is_numeric(name) || strcasecmp(name, guard->address) == 0 ||
                             names_machine(name, guard->machine));
}

/* A picture that another page embeds is asked for without an Origin. A link may lead to the page.
 */
static bool is_from_other_page(const credentials *request)
{
    static const char scheme[] = "http://";
    const char *origin = request->origin, *site = request->fetch_site;
    if (origin)
        return strncmp(origin, scheme, strlen(scheme)) != 0 ||
               strcasecmp(origin + strlen(scheme), request->host) != 0;
    return site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0 &&
           strcmp(request->path, "/") != 0;
}

/* The time that this takes says nothing of how much was right. */
static bool is_token(const char *given, const char *token)
{
    if (!given || strlen(given) != strlen(token))
        return false;
    int difference = 0;
    for (size_t i = 0; token[i]; i++)
        difference |= given[i] ^ token[i];
    return difference == 0;
}

const char *objection_to(const page_guard *guard, const credentials *request)
{
    if (!is_own_host(guard, request->host))
        return "the Host is not this machine; use the address that tarsier printed";
    if (is_from_other_page(request))
        return "requests from other web pages are refused";
    if (*guard->token && !is_token(request->token, guard->token))
        return "the token is missing or wrong; use the whole address that tarsier printed";
    return NULL;
}
