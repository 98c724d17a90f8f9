/* What a room sends each client on the state channel: a head, and then a list of players. Each part
 * is told against an earlier snapshot that the client has acknowledged, its baseline, which is
 * named by how many snapshots back it lies. docs/protocol.md gives the bits. */
#pragma once

#include "common/model/event.h"
#include "proto/snapshot/snapshot_pose.h"

enum {
    SNAPSHOT_RING = 64, /* both ends remember this many */
    NO_BASELINE = SNAPSHOT_RING,
    BASELINE_AGE_TICKS_MAX = 120,
    SNAPSHOT_PERIOD_TICKS_MAX = 8,
    SNAPSHOT_PLAYERS_MAX = 512,
    SNAPSHOT_TABLES_MAX = 4,
    SNAPSHOT_IMPACTS_MAX = 7,
    STEP_ORDERS = 8,
    OWN_WORDS_MAX = 32,
    BUFFER_STEPS_PER_TICK = 4,
    BUFFER_STEPS_MAX = 127,
};

/* The answer to an input packet's sent_ms, by which the client sets its clock. */
typedef struct {
    bool present;
    uint16_t sent_ms;
    uint32_t age_ticks;   /* since the tick that received it */
    uint8_t buffer_steps; /* how early the room wants inputs */
} snapshot_echo;

/* The receiver's exact character_state, after the input that has the snapshot's tick. */
typedef struct {
    bool present;
    int32_t inputs_ahead; /* the newest input that the room has, less the snapshot's tick */
    uint32_t word_count;
    uint32_t changed; /* bit n: word n is here. The others are the baseline's, or else zero */
    uint32_t words[OWN_WORDS_MAX];
} snapshot_own;

typedef struct {
    bool present; /* something has changed that the client may lack */
    bool visible, moving;
    uint8_t throws;
    uint8_t changed; /* bit n: die n is here */
    packed_die dice[DICE_COUNT];
} snapshot_dice;

typedef struct {
    uint8_t age_ticks;
    dice_impact impact;
} snapshot_impact;

/* Take a table's dice only from a snapshot that is newer than any other that held that table. */
typedef struct {
    uint8_t table;
    snapshot_dice dice;
    uint8_t impact_count;
    snapshot_impact impacts[SNAPSHOT_IMPACTS_MAX];
} snapshot_table;

typedef struct {
    uint16_t sequence;
    uint32_t tick;
    uint8_t epoch;        /* its low bits */
    uint8_t period_ticks; /* between snapshots, and so between input packets */
    uint8_t baseline;     /* of `own`, and no player's is nearer */
    snapshot_echo echo;
    snapshot_own own;
    uint8_t table_count;
    snapshot_table tables[SNAPSHOT_TABLES_MAX];
} snapshot_head;

typedef struct {
    uint16_t slot;
    uint8_t baseline;
    pose_delta delta;
} snapshot_player;

typedef struct {
    snapshot_head head;
    uint32_t player_count;
    snapshot_player players[SNAPSHOT_PLAYERS_MAX]; /* by rising baseline, and then slot */
} snapshot;

typedef void snapshot_head_function(wire *w, snapshot_head *head);

/* Reading needs nothing zeroed beforehand. `head` is that of the peer's protocol_codec. */
bool snapshot_serialize(wire *w, snapshot *packet, snapshot_head_function *head);

/* The parts, for a room, which codes each once and shares it between clients. After the head come
 * groups of players with one baseline. A group is its lag behind the baseline before, and the order
 * in which its steps are coded; a lag of 0 ends the snapshot. In a group, each player is a varuint
 * step from the slot before and a pose_delta; a step of 0 ends the group. */
void snapshot_head_serialize(wire *w, snapshot_head *head);
void snapshot_common_serialize(wire *w, snapshot_head *head);  /* a head, up to its tables */
void snapshot_table_serialize(wire *w, snapshot_table *table); /* after its number */

static inline void snapshot_group_serialize(wire *w, uint32_t *lag, uint32_t *step_order)
{
    wire_varuint(w, lag, 1);
    if (*lag != 0)
        wire_uint(w, step_order, 0, STEP_ORDERS - 1);
}

/* The order that suits a group of `count` players among that many slots: the log of their mean gap.
 */
static inline uint32_t snapshot_step_order(uint32_t count, uint32_t slot_count)
{
    int order = __builtin_clz(count) - __builtin_clz(slot_count);
    order -= count << order > slot_count;
    return order < 1 ? 1 : order < STEP_ORDERS ? (uint32_t)order : STEP_ORDERS - 1;
}
