/* A throw rolled again from its seed on this device, and shown slowly in place of the live dice. */
#pragma once

#include "client/present/screen.h"

typedef struct throw_replay throw_replay;

/* NULL if the picture has no level or no such bowl, or the throw no seed. */
throw_replay *throw_replay_create(const room_picture *picture, const results_throw *throw);
void throw_replay_destroy(throw_replay *self); /* accepts NULL */
screen_reroll throw_replay_outcome(const throw_replay *self);

/* Moves on, and returns `live` with these dice in it. NULL once it is over. */
const room_picture *throw_replay_show(throw_replay *self, const room_picture *live,
                                      double elapsed_s);
