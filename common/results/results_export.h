/* The results as files. Each function appends one. docs/recordings.md lists the fields. */
#pragma once

#include "common/results/prize_list.h"

#include <cjson/cJSON.h>

enum { RESULTS_CLOCK_BYTES = 24 };

/* One line. The members of the object `more`, which may be NULL, go at its end. */
void results_write_json(const results *list, const cJSON *more, byte_buffer *out);
/* A row for each throw, and then for each place in each game. */
void results_write_csv(const results *list, byte_buffer *out);

typedef struct {
    prize_order order;
    bool chinese;
    bool (*handed_over)(void *context, const prize_award *award); /* may be NULL */
    void *context;
} prize_csv_options;

/* A row for each award. */
void prize_list_write_csv(const results *list, const prize_csv_options *options, byte_buffer *out);

/* That many ticks as H:MM:SS.hh. Returns `text`. */
const char *results_clock(uint32_t ticks, char text[RESULTS_CLOCK_BYTES]);
