#include "board/cli/serve/server.h"
#include "board/cli/fail.h"
#include "board/cli/serve/exchange.h"
#include "board/cli/serve/guard.h"
#include "board/cli/serve/listener.h"
#include "board/cli/serve/microhttpd_loader.h"

#include <errno.h>
#include <generated/page_html.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    MOST_CONNECTIONS = 64,
    MOST_STREAMS = 16, /* so that streams cannot crowd out the page */
    MOST_HEADER_BYTES = 32 << 10,
    MOST_BODY_BYTES = 4 << 10,
    IDLE_SECONDS = 30,
    STACK_BYTES = 1 << 20,
    STREAM_BUFFER_BYTES = 64 << 10 /* what a slow viewer's socket holds is that much out of date */
};

enum {
    STATUS_TOO_LARGE = 413 /* the library's name for it differs between its versions */
};

#define BOUNDARY "picture"

typedef struct MHD_Connection connection;
typedef struct MHD_Response response;
typedef __typeof__(MHD_queue_response(NULL, 0, NULL)) outcome; /* an int before 0.9.71 */

static struct MHD_Daemon *server;
static page_guard guard;
static atomic_int stream_count;
static atomic_bool has_visitor;
static char farewell[1024] = "the run has ended";

static const char *header(connection *client, const char *name)
{
    return mhd.lookup_connection_value(client, MHD_HEADER_KIND, name);
}

static const char *argument(connection *client, const char *name)
{
    return mhd.lookup_connection_value(client, MHD_GET_ARGUMENT_KIND, name);
}

static int socket_of(connection *client)
{
    return mhd.get_connection_info(client, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static bool has_left(void *client)
{
    struct pollfd watched = {.fd = socket_of(client), .events = POLLRDHUP};
    return poll(&watched, 1, 0) > 0;
}

/* Takes over the response, which may be NULL. */
static outcome respond(connection *client, unsigned status, const char *type, response *answer)
{
    static const char *const headers[][2] = {
        {"Cache-Control", "no-store"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Referrer-Policy", "same-origin"},
        {"Content-Security-Policy",
         "default-src 'none'; connect-src 'self'; img-src 'self' data:; "
         "script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'none'"}};
    if (!answer)
        return MHD_NO;
    bool is_whole = mhd.add_response_header(answer, "Content-Type", type) == MHD_YES;
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        is_whole &= mhd.add_response_header(answer, headers[i][0], headers[i][1]) == MHD_YES;
    const outcome queued = is_whole ? mhd.queue_response(client, status, answer) : MHD_NO;
    mhd.destroy_response(answer);
    return queued;
}

static response *copy_of(const void *bytes, size_t size)
{
    return mhd.create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}

static outcome say(connection *client, unsigned status, const char *text)
{
    char line[1100];
    snprintf(line, sizeof line, "%s\n", text);
    return respond(client, status, "text/plain; charset=utf-8", copy_of(line, strlen(line)));
}

static outcome say_ended(connection *client)
{
    /* A wait also ends when its client leaves, and then the farewell may be half written. */
    return is_exchange_closed() ? say(client, MHD_HTTP_SERVICE_UNAVAILABLE, farewell) : MHD_NO;
}

static outcome send_newest(connection *client, feed_name feed)
{
    const char *after = argument(client, "after");
    parcel *item = await_parcel(feed, after ? strtoull(after, NULL, 10) : 0, has_left, client);
    if (!item)
        return say_ended(client);
    outcome sent = MHD_NO;
    if (item->is_excuse) {
        sent = say(client, MHD_HTTP_NOT_FOUND, item->bytes);
    } else {
        char edition[24];
        snprintf(edition, sizeof edition, "%" PRIu64, item->edition);
        response *answer = copy_of(item->bytes, item->size);
        if (answer)
            mhd.add_response_header(answer, "Tarsier-Edition", edition);
        sent = respond(client, MHD_HTTP_OK, feed < VIEW_COUNT ? "image/jpeg" : "application/json",
                       answer);
    }
    release_parcel(item);
    return sent;
}

/* A part is its head, the JPEG and the next boundary, without which a browser would not show it. */
typedef struct picture_stream {
    connection *client;
    feed_name view;
    parcel *picture;
    char head[96];
    size_t sent; /* of the part */
} picture_stream;

static const char part_end[] = "\r\n--" BOUNDARY "\r\n";

/* A picture that stands still is sent again, which players need and which shows who has left. */
static bool stops_waiting(void *state)
{
    const picture_stream *stream = state;
    return stream->picture || has_left(stream->client);
}

static bool begin_part(picture_stream *stream)
{
    const bool is_first = !stream->picture;
    parcel *next =
        await_parcel(stream->view, is_first ? 0 : stream->picture->edition, stops_waiting, stream);
    if (next) {
        release_parcel(stream->picture);
        stream->picture = next;
    }
    if (!stream->picture || stream->picture->is_excuse || is_exchange_closed())
        return false;
    snprintf(stream->head, sizeof stream->head,
             "%sContent-Type: image/jpeg\r\nContent-Length: %zu\r\n\r\n",
             is_first ? "--" BOUNDARY "\r\n" : "", stream->picture->size);
    stream->sent = 0;
    return true;
}

/* Gives 0 at the end of the part. */
static size_t copy_from_part(picture_stream *stream, char *buffer, size_t room)
{
    const char *const pieces[] = {stream->head, stream->picture->bytes, part_end};
    const size_t sizes[] = {strlen(stream->head), stream->picture->size, strlen(part_end)};
    size_t skip = stream->sent, copied = 0;
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        const size_t start = skip < sizes[i] ? skip : sizes[i];
        const size_t count = sizes[i] - start < room - copied ? sizes[i] - start : room - copied;
        memcpy(buffer + copied, pieces[i] + start, count);
        copied += count;
        skip -= start;
    }
    stream->sent += copied;
    return copied;
}

static ssize_t read_stream(void *state, uint64_t position, char *buffer, size_t room)
{
    (void)position;
    picture_stream *stream = state;
    const size_t copied = stream->picture ? copy_from_part(stream, buffer, room) : 0;
    if (copied > 0)
        return (ssize_t)copied;
    return begin_part(stream) ? (ssize_t)copy_from_part(stream, buffer, room)
                              : MHD_CONTENT_READER_END_OF_STREAM;
}

static void end_stream(void *state)
{
    picture_stream *stream = state;
    if (stream)
        release_parcel(stream->picture);
    free(stream);
    stream_count--;
}

static outcome send_stream(connection *client, feed_name view)
{
    if (++stream_count > MOST_STREAMS) {
        stream_count--;
        return say(client, MHD_HTTP_SERVICE_UNAVAILABLE, "there are too many viewers");
    }
    picture_stream *stream = malloc(sizeof *stream);
    response *answer = NULL;
    if (stream) {
        *stream = (picture_stream){.client = client, .view = view};
        answer = mhd.create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BUFFER_BYTES,
                                                   read_stream, stream, end_stream);
    }
    if (!answer) {
        end_stream(stream);
        return MHD_NO;
    }
    const int room = STREAM_BUFFER_BYTES;
    setsockopt(socket_of(client), SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    /* Simple players know no chunks. */
    mhd.set_response_options(answer, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    return respond(client, MHD_HTTP_OK, "multipart/x-mixed-replace; boundary=" BOUNDARY, answer);
}

static outcome send_view(connection *client, outcome (*deliver)(connection *, feed_name))
{
    static const char *const names[VIEW_COUNT] = {"overlay", "mask", "plain"};
    const char *name = argument(client, "view");
    for (feed_name view = FEED_OVERLAY; view < VIEW_COUNT; view++)
        if (!name || strcmp(name, names[view]) == 0)
            return deliver(client, view);
    return say(client, MHD_HTTP_BAD_REQUEST, "the view is overlay, mask or plain");
}

static outcome change_settings(connection *client, const char *body)
{
    change_request request = {.text = body};
    submit_change(&request);
    if (!request.is_answered)
        return say_ended(client);
    return *request.refusal ? say(client, MHD_HTTP_BAD_REQUEST, request.refusal)
                            : say(client, MHD_HTTP_OK, "changed");
}

static outcome route(connection *client, const char *method, const char *path, const char *body)
{
    const bool is_change = strcmp(path, "/settings") == 0;
    if (is_change && strcmp(method, "POST") == 0)
        return change_settings(client, body);
    if (is_change || (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0))
        return say(client, MHD_HTTP_METHOD_NOT_ALLOWED, "/settings takes POST, and all else GET");
    if (strcmp(path, "/") == 0)
        return respond(client, MHD_HTTP_OK, "text/html; charset=utf-8",
                       copy_of(page_html, sizeof page_html));
    if (strcmp(path, "/frame.jpg") == 0)
        return send_view(client, send_newest);
    if (strcmp(path, "/stream.mjpg") == 0)
        return send_view(client, send_stream);
    if (strcmp(path, "/results.json") == 0)
        return send_newest(client, FEED_RESULTS);
    if (strcmp(path, "/status.json") == 0)
        return send_newest(client, FEED_STATUS);
    return say(client, MHD_HTTP_NOT_FOUND, "there is no such page");
}

typedef struct request_body {
    size_t size;
    char text[MOST_BODY_BYTES + 1];
} request_body;

/* Judges a request by its headers, before any of its body is read. */
static outcome admit(connection *client, const char *path, void **body)
{
    const credentials request = {path, header(client, "Host"), header(client, "Origin"),
                                 header(client, "Sec-Fetch-Site"), argument(client, "token")};
    const char *objection = objection_to(&guard, &request);
    if (objection)
        return say(client, MHD_HTTP_FORBIDDEN, objection);
    if (header(client, "Transfer-Encoding"))
        return say(client, MHD_HTTP_LENGTH_REQUIRED, "a body needs a Content-Length");
    const char *length = header(client, "Content-Length");
    if (length && strtoull(length, NULL, 10) > MOST_BODY_BYTES)
        return say(client, STATUS_TOO_LARGE, "the request is too large");
    has_visitor = true;
    *body = calloc(1, sizeof(request_body));
    return *body ? MHD_YES : MHD_NO;
}

/* The library calls this for the headers, for each piece of the body, and once more at the end. */
static outcome handle(void *unused, connection *client, const char *path, const char *method,
                      const char *version, const char *piece, size_t *piece_size, void **state)
{
    (void)unused, (void)version;
    request_body *body = *state;
    if (!body)
        return admit(client, path, state);
    if (*piece_size == 0)
        return route(client, method, path, body->text);
    if (*piece_size > MOST_BODY_BYTES - body->size)
        return MHD_NO;
    memcpy(body->text + body->size, piece, *piece_size);
    body->size += *piece_size;
    *piece_size = 0;
    return MHD_YES;
}

static void end_request(void *unused, connection *client, void **state,
                        enum MHD_RequestTerminationCode cause)
{
    (void)unused, (void)client, (void)cause;
    free(*state);
    *state = NULL;
}

static void demand_token(const char *address)
{
    uint64_t secret[2];
    if (getrandom(secret, sizeof secret, 0) != (ssize_t)sizeof secret)
        fail("cannot make a token for the live page: %s", strerror(errno));
    snprintf(guard.token, sizeof guard.token, "%016" PRIx64 "%016" PRIx64, secret[0], secret[1]);
    snprintf(guard.address, sizeof guard.address, "%s", address);
    gethostname(guard.machine, sizeof guard.machine - 1);
}

void start_server(const char *address)
{
    page_listener listener;
    open_listener(address, &listener);
    load_microhttpd();
    if (*listener.name)
        demand_token(listener.name);
    const unsigned manner = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD |
                            MHD_USE_POLL | MHD_USE_ITC;
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener.socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, MOST_HEADER_BYTES, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {MHD_OPTION_THREAD_STACK_SIZE, STACK_BYTES, NULL},
        {MHD_OPTION_END, 0, NULL}};
    server = mhd.start_daemon(manner, 0, NULL, NULL, handle, NULL, MHD_OPTION_ARRAY, options,
                              MHD_OPTION_NOTIFY_COMPLETED, end_request, NULL, MHD_OPTION_END);
    if (!server)
        fail("cannot start the live page's server: %s", strerror(errno));
    announce_listener(&listener, guard.token);
}

void set_farewell(const char *text)
{
    snprintf(farewell, sizeof farewell, "%s", text);
}

bool has_had_visitor(void)
{
    return has_visitor;
}

void stop_server(void)
{
    if (server)
        mhd.stop_daemon(server);
    server = NULL;
}
