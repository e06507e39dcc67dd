#include "tests/vm/support/usb_link.h"

#include "tests/support/test.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    SUBMIT = 1,
    UNLINK = 2,
    SUBMITTED = 3,
    UNLINKED = 4,
    MOST_WAITING = 16,
    TICK_MS = 5
};

/* All numbers are big-endian. */
typedef struct message {
    uint32_t command, number, device, is_in, endpoint;
    uint32_t argument; /* of UNLINK, the transfer's number; of an answer, its status */
    uint32_t bytes;
    uint32_t isochronous[3];
    struct usb_ctrlrequest setup;
} message;

static struct {
    const usb_device *device;
    int socket;
    pthread_t thread;
    uint32_t waiting[MOST_WAITING]; /* the numbers of bulk transfers, oldest first */
    size_t waiting_count;
    uint32_t latest;      /* the number of the last transfer that came, in host order */
    message early_unlink; /* its `command` is 0 if there is none */
    uint8_t data[USB_MOST_BYTES];
} port;

static bool receive(void *bytes, size_t count)
{
    return count == 0 || recv(port.socket, bytes, count, MSG_WAITALL) == (ssize_t)count;
}

static void answer(uint32_t command, uint32_t number, int status, int bytes, bool with_data)
{
    message reply = {.command = htonl(command),
                     .number = number,
                     .argument = htonl((uint32_t)status),
                     .bytes = htonl((uint32_t)bytes)};
    send(port.socket, &reply, sizeof reply, MSG_NOSIGNAL);
    if (with_data)
        send(port.socket, port.data, (size_t)bytes, MSG_NOSIGNAL);
}

static void forget(size_t index)
{
    port.waiting_count--;
    memmove(&port.waiting[index], &port.waiting[index + 1],
            (port.waiting_count - index) * sizeof port.waiting[0]);
}

static void cancel(const message *request)
{
    int status = 0;
    for (size_t i = port.waiting_count; i-- > 0;) {
        if (port.waiting[i] == request->argument) {
            forget(i);
            status = -ECONNRESET;
        }
    }
    answer(UNLINKED, request->number, status, 0, false);
}

static bool serve_control(const message *request)
{
    int room = (int)ntohl(request->bytes);
    if (room > USB_MOST_BYTES || (!request->is_in && !receive(port.data, (size_t)room)))
        return false;
    int bytes = port.device->control(&request->setup, port.data);
    if (bytes == USB_STALL)
        answer(SUBMITTED, request->number, -EPIPE, 0, false);
    else
        answer(SUBMITTED, request->number, 0, request->is_in && bytes < room ? bytes : room,
               request->is_in);
    return true;
}

static bool submit(const message *request)
{
    port.latest = ntohl(request->number);
    if (request->endpoint == 0)
        return serve_control(request);
    if (port.waiting_count < MOST_WAITING)
        port.waiting[port.waiting_count++] = request->number;
    return true;
}

/* The kernel has a queue for each kind of request, so an UNLINK can overtake its transfer. It must
 * wait for that: an answer to a transfer that the kernel has given up makes it drop the device. */
static bool serve_request(void)
{
    message request;
    if (!receive(&request, sizeof request))
        return false;
    if (ntohl(request.command) != UNLINK) {
        if (!submit(&request))
            return false;
    } else if (port.early_unlink.command) {
        cancel(&request);
    } else {
        port.early_unlink = request;
    }
    if (port.early_unlink.command && ntohl(port.early_unlink.argument) <= port.latest) {
        cancel(&port.early_unlink);
        port.early_unlink.command = 0;
    }
    return true;
}

static void *serve(void *unused)
{
    struct pollfd event = {.fd = port.socket, .events = POLLIN};
    while (poll(&event, 1, TICK_MS) <= 0 || serve_request()) {
        int bytes = 0;
        while (port.waiting_count && (bytes = port.device->bulk_in(port.data)) > 0) {
            answer(SUBMITTED, port.waiting[0], 0, bytes, true);
            forget(0);
        }
    }
    return unused;
}

void usb_plug(const usb_device *device)
{
    static int next_port; /* the one before may still be shutting down */
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    port.device = device;
    port.socket = ends[0];
    port.waiting_count = 0;
    port.latest = port.early_unlink.command = 0;
    assert_int_equal(pthread_create(&port.thread, NULL, serve, NULL), 0);
    FILE *attach = fopen("/sys/devices/platform/vhci_hcd.0/attach", "we");
    assert_non_null(attach);
    fprintf(attach, "%d %d 1 %d", next_port++ % 8, ends[1], USB_SPEED_HIGH);
    assert_int_equal(fclose(attach), 0);
    close(ends[1]);
}

void usb_unplug(void)
{
    if (!port.device)
        return;
    shutdown(port.socket, SHUT_RDWR);
    pthread_join(port.thread, NULL);
    close(port.socket);
    port.device = NULL;
}
