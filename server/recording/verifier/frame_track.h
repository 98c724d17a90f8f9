/* The proof track: frames and hashes. Only a build of the same world_revision reads it, so a change
 * to this coding raises the revision. */
#pragma once

#include "proto/recording/coding.h"
#include "server/sim/world_save.h"

/* A checkpoint's proof section is the chain, the world's hash, and then what world_save writes.
 * That of a chunk of ticks is the low half of the chain at its end, and then the records. */
enum { PROOF_STATE_OFFSET = 16, PROOF_RECORDS_OFFSET = 4 };

typedef struct {
    uint64_t chain;
    uint32_t parts[WORLD_PART_COUNT]; /* the low halves of world_part_hashes */
} proof_check;

/* One tick's record. When read, it points into the track, and no COMMAND_LEVEL has its loaded
 * level. */
typedef struct {
    frame input;
    bool has_check;
    proof_check check;
} proof_tick;

typedef struct {
    mrec_trend facing, heading;
} input_trends;

/* What a command points to. */
typedef union {
    throw_proof proof;
    evening_settings settings;
} command_payload;

/* Zero is ready for frame_track_reset. */
typedef struct {
    uint32_t version; /* of the recording */
    uint32_t input_count;
    character_input inputs[PLAYERS_MAX];
    input_trends trends[PLAYERS_MAX];

    /* A reader's: the commands of the last tick, and by each COMMAND_LEVEL its level. */
    command commands[FRAME_COMMANDS_MAX];
    level_hash levels[FRAME_COMMANDS_MAX];
    command_payload *payloads;
    size_t payload_capacity;
} frame_track;

/* The chain after a step that left the world with `hash`. */
uint64_t proof_chain(uint64_t chain, uint64_t hash);
proof_check proof_check_of(const world *w, uint64_t chain);

void frame_track_reset(frame_track *track, uint32_t version); /* at each checkpoint */
void frame_track_free(frame_track *track);                    /* what it holds, not the struct */
bool frame_track_tick(mrec_stream *stream, frame_track *track, proof_tick *tick);
