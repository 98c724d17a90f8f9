/* Tells clients what happens at the tables: games and events to those who follow a table, and
 * summaries and champions to everyone. From a result until the disk has it, all that concerns its
 * table is held back. No tick waits. */
#pragma once

#include "server/recording/recorder.h"
#include "server/room/replication/broadcast.h"

typedef struct announcer announcer;

typedef struct {
    uint64_t throws[THROW_OUTCOME_COUNT];
    uint64_t results_unrecorded; /* announced before they were on the disk */
    disk_state disk;
} announcer_stats;

/* Borrows all three. `recording` may be NULL. */
announcer *announcer_create(const world *w, broadcast *messages, recorder *recording);
void announcer_destroy(announcer *self);

/* Sets the tables that the peer follows, and sends it the games of those that are new to it. */
void announcer_follow(announcer *self, peer_id peer, const table_mask *tables);
void announcer_send_summaries(announcer *self, peer_id peer);
/* An EVENT_CHAT, or with no speaker an EVENT_NOTICE, which everyone sees and the recording keeps.
 */
void announcer_say(announcer *self, const player_identity *speaker, uint16_t slot,
                   const char *text);

/* Call after each step, with its events. Refusals are not sent from here. */
void announcer_step(announcer *self, world_events events, uint64_t now_ns);
void announcer_release_all(announcer *self);

bool announcer_is_holding(const announcer *self, uint32_t table);
/* Whether every result up to that tick has been announced. */
bool announcer_has_passed(const announcer *self, uint32_t tick);
announcer_stats announcer_statistics(const announcer *self);
