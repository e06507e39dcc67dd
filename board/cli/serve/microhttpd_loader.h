/* libmicrohttpd, loaded when it is needed: mhd.NAME is its function MHD_NAME. */
#ifndef TARSIER_CLI_SERVE_MICROHTTPD_LOADER_H
#define TARSIER_CLI_SERVE_MICROHTTPD_LOADER_H

#include <microhttpd.h>

#define FOR_EACH_MHD_FUNCTION(DO)     \
    DO(start_daemon)                  \
    DO(stop_daemon)                   \
    DO(lookup_connection_value)       \
    DO(get_connection_info)           \
    DO(create_response_from_buffer)   \
    DO(create_response_from_callback) \
    DO(set_response_options)          \
    DO(add_response_header)           \
    DO(queue_response)                \
    DO(destroy_response)

#define DECLARE_MHD_FUNCTION(name) __typeof__(MHD_##name) *(name);
typedef struct mhd_functions {
    FOR_EACH_MHD_FUNCTION(DECLARE_MHD_FUNCTION)
} mhd_functions;

extern mhd_functions mhd;

void load_microhttpd(void);

#endif
