/* Small blocking HTTP requests to this machine, never through a proxy. */
#pragma once

#include "common/base/bytes.h"

/* Returns the status, or 0 when nothing answered within two seconds. `json` and `reply` may be
 * NULL. */
int http_request(const char *method, const char *url, const char *json, byte_buffer *reply);
