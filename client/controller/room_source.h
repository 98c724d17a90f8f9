/* A room, live or recorded. Past this point the two look the same: a picture, what has just
 * happened, and what has been seen. */
#pragma once

#include "client/playback/playback.h"
#include "client/present/screen.h"
#include "client/session/session.h"

typedef struct room_source room_source;

/* Borrows one of the two. */
room_source *room_source_create(session *live, playback *recorded);
void room_source_destroy(room_source *self);
void room_source_update(room_source *self, uint64_t now_ns, double elapsed_s);

/* These last until the next update or jump. */
const room_picture *room_source_picture(const room_source *self); /* NULL with nothing to draw */
const room_event *room_source_events(const room_source *self, uint32_t *count);
const room_history *room_source_history(const room_source *self);
/* Asking keeps them up to date, which costs a live room some traffic. NULL until they come. */
const results *room_source_results(room_source *self);
/* Of that table's game, if it has that number and is over. */
screen_code room_source_code(room_source *self, uint8_t table, uint32_t number);

void room_source_watch(room_source *self, uint8_t table); /* or TABLE_NONE */

/* For a recording: its place, and the actions that move it. False for any other action. */
hud_timeline room_source_timeline(const room_source *self);
bool room_source_apply(room_source *self, ui_action action);
