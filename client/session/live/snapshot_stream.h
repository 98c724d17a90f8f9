/* A session's end of the state channel: snapshots in, and inputs out. */
#pragma once

#include "client/session/connection.h"
#include "client/session/live/picture_builder.h"

typedef struct snapshot_stream snapshot_stream;

/* Borrows all three. `pictures` is NULL for a session that draws nothing. */
snapshot_stream *snapshot_stream_create(connection *room, replica *state,
                                        picture_builder *pictures);
void snapshot_stream_destroy(snapshot_stream *self);

/* Asks for the snapshots of the replica's epoch. Until then, and after stopping, it takes none. */
void snapshot_stream_start(snapshot_stream *self);
void snapshot_stream_stop(snapshot_stream *self);
bool snapshot_stream_started(const snapshot_stream *self);
bool snapshot_stream_live(const snapshot_stream *self); /* its clocks are set */

/* False for a malformed snapshot. */
bool snapshot_stream_take(snapshot_stream *self, const uint8_t *data, size_t size, uint64_t now_ns);
/* Samples and sends inputs. False when the room has been silent for too long. */
bool snapshot_stream_update(snapshot_stream *self, uint64_t now_ns);
void snapshot_stream_wake(snapshot_stream *self,
                          uint64_t now_ns); /* allows only a second more of silence */
picture_time snapshot_stream_time(snapshot_stream *self, uint64_t now_ns); /* while it is live */

/* As session.h describes them. */
void snapshot_stream_set_input(snapshot_stream *self, character_input input);
void snapshot_stream_set_viewpoint(snapshot_stream *self, v3 place);
bool snapshot_stream_own_pose(const snapshot_stream *self, player_pose *pose);

uint32_t snapshot_stream_tick(const snapshot_stream *self); /* the newest snapshot's, or 0 */
/* Fills in what it measures. */
void snapshot_stream_statistics(const snapshot_stream *self, session_stats *stats);
