/* What a viewer has seen happen: the log, the last throws, and who has just cheered. */
#pragma once

#include "common/model/picture.h"
#include "common/results/results.h"

enum { HISTORY_LINES_MAX = 64, HISTORY_THROWS_MAX = 64, HISTORY_CHEERS_MAX = 32 };

/* Zero is empty. Only this module changes it. */
typedef struct {
    /* Oldest first. Three kinds here are news of any table: EVENT_RESULT has only the faces and the
     * rank of a new champion, EVENT_FINAL_SOON says that the final has begun, and EVENT_GAME_ENDED
     * has a final_tick if it was the final. */
    room_event lines[HISTORY_LINES_MAX];
    results_throw throws[HISTORY_THROWS_MAX];
    room_event cheers[HISTORY_CHEERS_MAX];
    uint32_t line_count, throw_count, cheer_count;

    /* The viewed table's last, which its game forgets as soon as the next throw begins. */
    bool has_result, result_timed;
    results_throw result;
    bool has_best; /* of this device's throws in games */
    results_throw best;

    uint32_t final_tick; /* when the final is due, or 0 */
    uint32_t table_count;
    table_summary tables[TABLES_MAX]; /* as last seen, to find the news in them */
} room_history;

void history_note_event(room_history *h, const room_picture *picture, const room_event *event);
/* Call it after each update's events. */
void history_note_picture(room_history *h, const room_picture *picture);
/* After a jump in a recording: forgets all but the last result, which stays only if it is the
 * `same_result`, and starts the log with `chat`. */
void history_restart(room_history *h, bool same_result, const room_event *chat, uint32_t count);
void history_date_result(room_history *h, uint32_t tick);

float history_age_s(const room_picture *picture, uint32_t tick);
/* Infinite if there is no result, or it came before this viewer did. */
float history_result_age_s(const room_history *h, const room_picture *picture);
