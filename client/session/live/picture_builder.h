/* Turns the poses of snapshots into the picture of one moment: others blended, the dice blended,
 * and the player's own capsule predicted. */
#pragma once

#include "client/session/live/input_log.h"
#include "client/session/replica.h"
#include "common/model/picture.h"
#include "proto/snapshot/snapshot.h"

typedef struct picture_builder picture_builder;

picture_builder *picture_builder_create(const replica *state, bool predicts); /* borrows it */
void picture_builder_destroy(picture_builder *self);                          /* accepts NULL */

/* Forgets the poses, for a new connection or epoch. The last picture stays if it is `kept`. */
void picture_builder_restart(picture_builder *self, bool kept);
/* Borrows both. Nothing is predicted while the level is NULL. */
void picture_builder_set_level(picture_builder *self, const loaded_level *arena,
                               const loaded_level *die_model);

void picture_builder_add_pose(picture_builder *self, const snapshot_head *head, uint16_t slot,
                              const player_pose *pose);
/* For the newest snapshot, after its poses. Returns how far it corrected the prediction, in m. */
float picture_builder_add_head(picture_builder *self, const snapshot_head *head,
                               const input_log *inputs, bool teleported);
uint32_t picture_builder_predict(picture_builder *self, const input_log *inputs); /* its steps */

typedef struct {
    uint64_t now_ns;
    double view_tick, input_tick;
} picture_time;

void picture_builder_advance(picture_builder *self, picture_time time);
/* As it was last advanced. False if it never was. */
bool picture_builder_get(const picture_builder *self, room_picture *picture);
