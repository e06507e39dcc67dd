/* A webcam for the kernel's real uvcvideo driver, and so for libcamera too. It gives what the
 * virtual drivers lack: MJPEG, exposure, focus, and a plug to pull. Like most webcams it is slow at
 * large raw sizes:
 *
 *   YUYV   160x120 at 30 or 15 fps, 320x240 and 640x480 at 5 fps; luma is webcam_luma(), chroma 128
 *   MJPEG  320x240 at 30 or 15 fps: encode_picture() number 0, without Huffman tables */
#ifndef TARSIER_TESTS_VM_SUPPORT_USB_CAMERA_H
#define TARSIER_TESTS_VM_SUPPORT_USB_CAMERA_H

#include <stdatomic.h>
#include <stdint.h>

#define WEBCAM_NODE "/dev/video2"

enum {
    WEBCAM_MANUAL = 1,
    WEBCAM_AUTOMATIC = 8,
    WEBCAM_MOST_EXPOSURE = 2000, /* in units of 100 us */
    WEBCAM_USUAL_GAIN = 20,
    WEBCAM_MOST_GAIN = 80,
    WEBCAM_NEAREST_FOCUS = 250,
    WEBCAM_USUAL_FOCUS = 25,
    WEBCAM_USUAL_KELVIN = 4600
};

typedef enum webcam_fault {
    WEBCAM_SOUND,
    WEBCAM_SILENT,
    WEBCAM_FLAGS_ODD_FRAMES, /* as errors */
    WEBCAM_CUTS_ODD_FRAMES,  /* in half, without a flag */
    WEBCAM_CUTS_ALL_FRAMES,
    WEBCAM_REFUSES_A_CONTROL /* the next that is set, and is then sound */
} webcam_fault;

/* The controls as the device holds them, and the fault that a test gives it. */
typedef struct webcam_state {
    atomic_int exposure_mode, exposure, gain;
    atomic_int auto_focus, focus, auto_balance, kelvin;
    atomic_int fps, starts; /* of the stream */
    _Atomic webcam_fault fault;
} webcam_state;

extern webcam_state webcam;

static inline uint8_t webcam_luma(int x, int y)
{
    return (uint8_t)(x / 8 * 37 + y / 8 * 91);
}

/* cmocka's set-up and tear-down; they return once the device's nodes are there, or gone. */
int plug_webcam(void **state);
int unplug_webcam(void **state);

/* A set-up for tests that share one webcam, since plugging takes long: clears its fault. */
int mend_webcam(void **state);

#endif
