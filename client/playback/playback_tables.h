/* The tables of a recording, as a picture wants them: their furniture, and a summary of each. */
#pragma once

#include "common/level/table_set.h"
#include "proto/recording/cursor.h"

typedef struct playback_tables playback_tables;

playback_tables *playback_tables_create(void);
void playback_tables_destroy(playback_tables *tables);

/* Call before the two below. Borrows the level. */
void playback_tables_update(playback_tables *tables, const mrec_cursor *now,
                            const loaded_level *loaded);
const table_set *playback_tables_set(const playback_tables *tables);
const table_summary *playback_tables_summaries(const playback_tables *tables);
