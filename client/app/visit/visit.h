/* Being in a room, live or recorded. Past this point the two look the same: a picture, what has
 * just happened, and a log. */
#pragma once

#include "client/app/input/bindings.h"
#include "client/playback/playback.h"
#include "client/session/session.h"

enum { VISIT_LOG_MAX = 64, VISIT_NEWS_MAX = 256 };

typedef struct {
    session *session; /* one of these two is set, or neither outside a visit */
    playback *playback;
    bool spectating;

    bool has_picture;
    room_picture picture;

    room_event news[VISIT_NEWS_MAX]; /* of the last update */
    uint32_t news_count;
    room_event log[VISIT_LOG_MAX];
    uint32_t log_count;
    /* The last one, which the game itself forgets as soon as the next throw begins. */
    throw_result result;
    bool has_result, saw_result;
    uint32_t result_tick;
} visit;

void visit_end(visit *v); /* leaves it empty */
void visit_update(visit *v, uint64_t now_ns, double elapsed_s);

/* For a recording. These keep the picture valid, as calls on the playback itself would not. */
void visit_seek(visit *v, double time_s);
void visit_step(visit *v, int32_t ticks);
void visit_toggle_pause(visit *v);
/* To just before the next throw (1) or the previous (-1). */
void visit_seek_throw(visit *v, int direction);
/* To the next round speed above (1) or below (-1). */
void visit_change_speed(visit *v, int direction);

control_role visit_role(const visit *v);

/* The rest need a picture. */

/* Chat and news worth a line, oldest first. */
const room_event *visit_log(const visit *v, uint32_t *count);
float visit_age_s(const visit *v, uint32_t tick);
/* How long ago the last result came: infinite if there is none, or it came before we did. */
float visit_result_age_s(const visit *v);
uint32_t visit_player_count(const visit *v);
bool visit_is_present(const visit *v, uint16_t slot);
bool visit_at_bowl(const visit *v, uint16_t slot);
/* The seat that a player is sitting in now, or SEAT_NONE. */
uint8_t visit_seat_of(const visit *v, uint16_t slot);
bool visit_is_own_turn(const visit *v);
