/* Lengths of time, and how people write them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MILLISECOND_NS UINT64_C(1000000)
#define SECOND_NS UINT64_C(1000000000)

enum { DURATION_TEXT_BYTES = 24 };

/* Reads seconds ("5025.5"), M:SS ("83:45") or H:MM:SS ("1:23:45.5"). Never negative. */
bool duration_parse(const char *text, double *seconds);
/* Writes M:SS, or H:MM:SS from an hour on. */
void duration_format(char out[DURATION_TEXT_BYTES], uint32_t seconds);
