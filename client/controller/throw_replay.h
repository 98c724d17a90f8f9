/* Rolls a throw again from its seed, on this device: to check it, or to show it slowly in place of
 * the live dice, which the shell may record as a clip. */
#pragma once

#include "client/controller/outbox.h"
#include "client/present/screen.h"

typedef struct throw_replay throw_replay;

throw_replay *throw_replay_create(outbox *out); /* borrows it */
void throw_replay_destroy(throw_replay *self);

/* For DO_RESIMULATE, DO_REPLAY_THROW and DO_SAVE_CLIP. True if a showing has begun. */
bool throw_replay_apply(throw_replay *self, const screen *s, ui_action action);
void throw_replay_stop(throw_replay *self, const screen *s);
/* Call it whenever the screen's picture has changed. */
void throw_replay_update(throw_replay *self, const screen *s, double elapsed_s);

screen_reroll throw_replay_outcome(const throw_replay *self); /* of the last */
/* The room with these dice in it, or NULL unless they are showing. */
const room_picture *throw_replay_picture(const throw_replay *self);
