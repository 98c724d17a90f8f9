/* What a client sends on the state channel: its recent inputs, and which snapshots it has. */
#pragma once

#include "common/base/wire.h"
#include "common/character/character_input.h"

enum {
    INPUTS_PER_PACKET_MAX = 31,
    INPUT_PACKET_BYTES_MAX = 320,
    INPUT_LEAD_TICKS_MAX = 120, /* a client numbers no input further past its latest snapshot */
    INPUT_RING_TICKS = 128,
    VIEWPOINT_REACH_M = 16384,
};

typedef struct {
    uint16_t newest;  /* a snapshot's sequence number */
    uint32_t earlier; /* bit n stands for newest - 1 - n */
} snapshot_acks;

/* The input numbered T acts on the step that produces tick T. */
typedef struct {
    uint8_t epoch;    /* its low bits */
    uint16_t sent_ms; /* on the client's clock, to be echoed */
    snapshot_acks acks;

    bool has_viewpoint; /* a spectator's */
    int32_t viewpoint_m[3];

    uint8_t count;
    uint32_t first_tick;
    /* Presses of jump before first_tick, so that the room can tell if it missed any. */
    uint8_t jumps_before;
    character_input inputs[INPUTS_PER_PACKET_MAX];
} input_packet;

bool input_packet_serialize(wire *w, input_packet *packet);
