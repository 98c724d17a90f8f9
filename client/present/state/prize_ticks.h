/* Which prizes the organiser has ticked off as handed over. The device keeps them as text. */
#pragma once

#include "common/model/picture.h"
#include "common/results/prize_list.h"

enum { PRIZE_TICKS_MAX = 1 << 16 };

/* Zero is none. */
typedef struct {
    int32_t *ids;
    size_t count, capacity;
    player_key room;
    uint32_t room_tick; /* at the last change, to tell this evening from the next */
} prize_ticks;

/* It changes when the winner wins another of the same, which has then to be handed over too. */
int32_t prize_id(const prize_award *award, const player_key *room);

bool prize_ticks_has(const prize_ticks *ticks, int32_t id);
/* The first tick in another room forgets those of the last. */
void prize_ticks_set(prize_ticks *ticks, int32_t id, bool ticked, const player_key *room,
                     uint32_t room_tick);
/* Whether they are left from an earlier evening in that room. */
bool prize_ticks_are_stale(const prize_ticks *ticks, const player_key *room,
                           const room_picture *picture);
void prize_ticks_free(prize_ticks *ticks); /* leaves none */

void prize_ticks_write(const prize_ticks *ticks, byte_buffer *out);
void prize_ticks_read(prize_ticks *ticks, const char *text); /* ignores what it does not know */
