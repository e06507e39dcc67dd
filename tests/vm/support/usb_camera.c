#include "tests/vm/support/usb_camera.h"

#include "tests/vm/support/board.h"
#include "tests/vm/support/pictures.h"
#include "tests/vm/support/usb_link.h"

#include <linux/usb/video.h>
#include <stdlib.h>
#include <string.h>

#define U16(n) ((n)&0xff), ((n) >> 8 & 0xff)
#define U32(n) U16((n)&0xffff), U16((n) >> 16)
#define PERIOD(fps) (10000000 / (fps)) /* in units of 100 ns */
#define FRAME(type, index, width, height, rates, fps)                                          \
    26 + 4 * (rates), USB_DT_CS_INTERFACE, type, index, 0, U16(width), U16(height), U32(1000), \
        U32(100000000), U32((width) * (height)*2), U32(PERIOD(fps)), rates, U32(PERIOD(fps))

enum {
    SENSOR = 1, /* the ids of the units */
    PROCESSOR = 2,
    OUTPUT = 3,
    STREAMING_INTERFACE = 1,
    MJPEG = 2, /* the index of the format */
    PROBE_BYTES = 26,
    HEADER_BYTES = 2
};

webcam_state webcam;

/* clang-format off */
static const uint8_t device_descriptor[] = {
    18, USB_DT_DEVICE, U16(0x200), USB_CLASS_MISC, 2, 1, 64, U16(0x1209), U16(1), U16(0x100),
    0, 1, 0, 1};

static const uint8_t configuration[] = {
    9, USB_DT_CONFIG, U16(0), 2, 1, 0, 0x80, 50,
    8, USB_DT_INTERFACE_ASSOCIATION, 0, 2, USB_CLASS_VIDEO, UVC_SC_VIDEO_INTERFACE_COLLECTION, 0, 0,

    9, USB_DT_INTERFACE, 0, 0, 0, USB_CLASS_VIDEO, UVC_SC_VIDEOCONTROL, 0, 0,
    13, USB_DT_CS_INTERFACE, UVC_VC_HEADER, U16(0x100), U16(51), U32(1000000), 1, STREAMING_INTERFACE,
    /* The last bits of these two offer the controls that are listed below. */
    18, USB_DT_CS_INTERFACE, UVC_VC_INPUT_TERMINAL, SENSOR, U16(UVC_ITT_CAMERA), 0, 0,
        U16(0), U16(0), U16(0), 3, 0x2a, 0, 0x02,
    11, USB_DT_CS_INTERFACE, UVC_VC_PROCESSING_UNIT, PROCESSOR, SENSOR, U16(0), 2, 0x40, 0x12, 0,
    9, USB_DT_CS_INTERFACE, UVC_VC_OUTPUT_TERMINAL, OUTPUT, U16(UVC_TT_STREAMING), 0, PROCESSOR, 0,

    9, USB_DT_INTERFACE, STREAMING_INTERFACE, 0, 1, USB_CLASS_VIDEO, UVC_SC_VIDEOSTREAMING, 0, 0,
    15, USB_DT_CS_INTERFACE, UVC_VS_INPUT_HEADER, 2, U16(181), 0x81, 0, OUTPUT, 0, 0, 0, 1, 0, 0,
    27, USB_DT_CS_INTERFACE, UVC_VS_FORMAT_UNCOMPRESSED, 1, 3,
        'Y', 'U', 'Y', '2', 0, 0, 0x10, 0, 0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71, 16, 1, 0, 0, 0, 0,
    FRAME(UVC_VS_FRAME_UNCOMPRESSED, 1, 160, 120, 2, 30), U32(PERIOD(15)),
    FRAME(UVC_VS_FRAME_UNCOMPRESSED, 2, 320, 240, 1, 5),
    FRAME(UVC_VS_FRAME_UNCOMPRESSED, 3, 640, 480, 1, 5),
    11, USB_DT_CS_INTERFACE, UVC_VS_FORMAT_MJPEG, MJPEG, 1, 0, 1, 0, 0, 0, 0,
    FRAME(UVC_VS_FRAME_MJPEG, 1, 320, 240, 2, 30), U32(PERIOD(15)),
    7, USB_DT_ENDPOINT, 0x81, USB_ENDPOINT_XFER_BULK, U16(512), 0};

static const uint8_t languages[] = {4, USB_DT_STRING, U16(0x409)};
static const uint8_t product[] = {14, USB_DT_STRING, 'W', 0, 'e', 0, 'b', 0, 'c', 0, 'a', 0, 'm', 0};
/* clang-format on */

static struct {
    struct uvc_streaming_control probe;
    jpeg_bytes jpeg;
    uint8_t raw[640 * 480 * 2];
    const uint8_t *frame;
    size_t frame_bytes, sent_bytes;
    unsigned number;
    int64_t due_ns;
} stream;

static int reply(uint8_t *data, const void *bytes, size_t count)
{
    memcpy(data, bytes, count);
    return (int)count;
}

static int describe(int type, int index, uint8_t *data)
{
    if (type == USB_DT_DEVICE)
        return reply(data, device_descriptor, sizeof device_descriptor);
    if (type == USB_DT_STRING)
        return index ? reply(data, product, sizeof product) : reply(data, languages, 4);
    if (type != USB_DT_CONFIG)
        return USB_STALL;
    reply(data, configuration, sizeof configuration);
    reply(data + 2, &(uint16_t){sizeof configuration}, 2);
    return sizeof configuration;
}

static int probed_width(void)
{
    return stream.probe.bFormatIndex == MJPEG ? 320 : 80 << stream.probe.bFrameIndex;
}

static void prepare_stream(void)
{
    int width = probed_width(), height = width * 3 / 4;
    webcam.fps = (int)(PERIOD(1) / stream.probe.dwFrameInterval);
    webcam.starts++;
    bool is_jpeg = stream.probe.bFormatIndex == MJPEG;
    for (int i = 0; !is_jpeg && i < width * height; i++) {
        stream.raw[2 * i] = webcam_luma(i % width, i / width);
        stream.raw[2 * i + 1] = 128;
    }
    stream.frame = is_jpeg ? stream.jpeg.bytes : stream.raw;
    stream.frame_bytes = is_jpeg ? stream.jpeg.count : (size_t)width * (size_t)height * 2;
    stream.sent_bytes = 0;
}

static int negotiate(int request, int selector, uint8_t *data)
{
    if (request == UVC_SET_CUR) {
        memcpy(&stream.probe, data, PROBE_BYTES);
        if (selector == UVC_VS_COMMIT_CONTROL)
            prepare_stream();
    }
    stream.probe.dwMaxVideoFrameSize = (uint32_t)(probed_width() * probed_width() * 3 / 2);
    stream.probe.dwMaxPayloadTransferSize = USB_MOST_BYTES;
    return reply(data, &stream.probe, PROBE_BYTES);
}

typedef struct control {
    int unit, selector;
    size_t bytes;
    int least, most, step, usual;
    atomic_int *value;
} control;

static const control controls[] = {
    {SENSOR, UVC_CT_AE_MODE_CONTROL, 1, 0, 0, WEBCAM_MANUAL | WEBCAM_AUTOMATIC, WEBCAM_AUTOMATIC,
     &webcam.exposure_mode},
    {SENSOR, UVC_CT_EXPOSURE_TIME_ABSOLUTE_CONTROL, 4, 1, WEBCAM_MOST_EXPOSURE, 1, 300,
     &webcam.exposure},
    {PROCESSOR, UVC_PU_GAIN_CONTROL, 2, 0, WEBCAM_MOST_GAIN, 1, WEBCAM_USUAL_GAIN, &webcam.gain},
    {SENSOR, UVC_CT_FOCUS_AUTO_CONTROL, 1, 0, 1, 1, 1, &webcam.auto_focus},
    {SENSOR, UVC_CT_FOCUS_ABSOLUTE_CONTROL, 2, 0, WEBCAM_NEAREST_FOCUS, 1, WEBCAM_USUAL_FOCUS,
     &webcam.focus},
    {PROCESSOR, UVC_PU_WHITE_BALANCE_TEMPERATURE_AUTO_CONTROL, 1, 0, 1, 1, 1, &webcam.auto_balance},
    {PROCESSOR, UVC_PU_WHITE_BALANCE_TEMPERATURE_CONTROL, 2, 2800, 6500, 1, WEBCAM_USUAL_KELVIN,
     &webcam.kelvin},
};

static int use_control(const control *entry, int request, uint8_t *data)
{
    int value = 0;
    switch (request) {
    case UVC_SET_CUR:
        if (webcam.fault == WEBCAM_REFUSES_A_CONTROL) {
            webcam.fault = WEBCAM_SOUND;
            return USB_STALL;
        }
        memcpy(&value, data, entry->bytes);
        *entry->value = value;
        return 0;
    case UVC_GET_INFO:
        return reply(data, &(uint8_t){UVC_CONTROL_CAP_GET | UVC_CONTROL_CAP_SET}, 1);
    case UVC_GET_CUR:
        return reply(data, &(int){*entry->value}, entry->bytes);
    case UVC_GET_MIN:
        return reply(data, &entry->least, entry->bytes);
    case UVC_GET_MAX:
        return reply(data, &entry->most, entry->bytes);
    case UVC_GET_RES:
        return reply(data, &entry->step, entry->bytes);
    case UVC_GET_DEF:
        return reply(data, &entry->usual, entry->bytes);
    default:
        return USB_STALL;
    }
}

static int answer_control(const struct usb_ctrlrequest *request, uint8_t *data)
{
    int selector = request->wValue >> 8;
    if ((request->bRequestType & USB_TYPE_MASK) == USB_TYPE_STANDARD)
        return request->bRequest == USB_REQ_GET_DESCRIPTOR
                   ? describe(selector, request->wValue & 0xff, data)
                   : reply(data, &(uint16_t){0}, 2);
    if (request->wIndex == STREAMING_INTERFACE)
        return negotiate(request->bRequest, selector, data);
    for (size_t i = 0; i < COUNT_OF(controls); i++)
        if (controls[i].unit == request->wIndex >> 8 && controls[i].selector == selector)
            return use_control(&controls[i], request->bRequest, data);
    return USB_STALL;
}

/* Each transfer is a header and the next part of the frame. */
static int send_video(uint8_t *data)
{
    webcam_fault fault = webcam.fault;
    int64_t now_ns = tsr_camera_clock_ns();
    if (stream.sent_bytes == 0) {
        if (fault == WEBCAM_SILENT || now_ns < stream.due_ns)
            return USB_NOTHING_YET;
        stream.due_ns = now_ns + stream.probe.dwFrameInterval * INT64_C(100);
    }
    bool odd = stream.number % 2;
    bool cut = fault == WEBCAM_CUTS_ALL_FRAMES || (fault == WEBCAM_CUTS_ODD_FRAMES && odd);
    size_t end = cut ? stream.frame_bytes / 2 : stream.frame_bytes;
    size_t left = end > stream.sent_bytes ? end - stream.sent_bytes : 0;
    size_t count = left < USB_MOST_BYTES - HEADER_BYTES ? left : USB_MOST_BYTES - HEADER_BYTES;
    data[0] = HEADER_BYTES;
    data[1] = (uint8_t)(UVC_STREAM_EOH | (odd ? UVC_STREAM_FID : 0) |
                        (count == left ? UVC_STREAM_EOF : 0) |
                        (fault == WEBCAM_FLAGS_ODD_FRAMES && odd ? UVC_STREAM_ERR : 0));
    memcpy(data + HEADER_BYTES, stream.frame + stream.sent_bytes, count);
    stream.sent_bytes = count == left ? 0 : stream.sent_bytes + count;
    stream.number += count == left;
    return (int)count + HEADER_BYTES;
}

int plug_webcam(void **state)
{
    static const usb_device device = {answer_control, send_video};
    if (!stream.jpeg.bytes)
        stream.jpeg = without_huffman_tables(encode_picture(0, 320, 240));
    stream.probe = (struct uvc_streaming_control){
        .bFormatIndex = 1, .bFrameIndex = 1, .dwFrameInterval = PERIOD(30)};
    for (size_t i = 0; i < COUNT_OF(controls); i++)
        *controls[i].value = controls[i].usual;
    mend_webcam(state);
    usb_plug(&device);
    wait_for_file("/dev/media2", true);
    /* Now and then udev hangs up on the question. */
    assert_command("udevadm settle || udevadm settle || udevadm settle", 0, "");
    return 0;
}

int mend_webcam(void **state)
{
    (void)state;
    webcam.fault = WEBCAM_SOUND;
    return 0;
}

int unplug_webcam(void **state)
{
    (void)state;
    usb_unplug();
    wait_for_file(WEBCAM_NODE, false);
    wait_for_file("/dev/media2", false);
    return 0;
}
