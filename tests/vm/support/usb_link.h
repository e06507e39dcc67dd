/* A USB device played by a thread. The kernel's vhci-hcd driver sends it the transfers of one port
 * over a pair of local sockets, in the format of USB/IP. */
#ifndef TARSIER_TESTS_VM_SUPPORT_USB_LINK_H
#define TARSIER_TESTS_VM_SUPPORT_USB_LINK_H

#include <linux/usb/ch9.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    USB_STALL = -1,
    USB_NOTHING_YET = 0,
    USB_MOST_BYTES = 16384 /* in one transfer */
};

typedef struct usb_device {
    /* Reads or fills `data`, and gives the count of bytes in the answer or USB_STALL. */
    int (*control)(const struct usb_ctrlrequest *request, uint8_t *data);
    /* Fills a transfer of the one bulk endpoint; gives its count of bytes or USB_NOTHING_YET. */
    int (*bulk_in)(uint8_t *data);
} usb_device;

/* One device at a time. */
void usb_plug(const usb_device *device);
void usb_unplug(void);

#endif
