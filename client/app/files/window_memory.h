/* Small texts that the window keeps between runs, in the data folder. None is a secret or is
 * needed, so a failure is only logged. */
#pragma once

#include "common/base/bytes.h"

#define CONTROLLER_MEMORY "controller.json" /* what SHELL_REMEMBER gives */

/* Fills the empty `out`, or leaves it empty. */
void window_memory_read(const char *name, byte_buffer *out);
void window_memory_write(const char *name, const char *text);
