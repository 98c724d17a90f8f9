/* The time. The core never asks for it: each program reads it here and passes it in. */
#pragma once

#include "common/base/duration.h"

/* Steady, from an arbitrary start. */
uint64_t clock_now_ns(void);
/* Since 1970, in UTC. It jumps when the user sets the clock. */
uint64_t clock_unix_ns(void);
/* What all threads of this process have used, in the program and in the system. */
uint64_t clock_processor_ns(void);
void clock_sleep_ms(uint32_t milliseconds);

/* `format` is strftime's. Windows knows %Y %m %d %H %M %S, but not %F or %T. A time that the
 * calendar cannot show gives "". */
void clock_format_local(char *out, size_t capacity, const char *format, uint64_t unix_ns);
void clock_format_utc(char *out, size_t capacity, const char *format, uint64_t unix_ns);
