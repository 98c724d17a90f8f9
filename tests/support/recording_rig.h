/* What the tests of recordings share. Anything that goes wrong here fails the test. */
#pragma once

#include "common/platform/file.h"
#include "server/recording/verifier/replay_summary.h"
#include "tests/support/scripted_evening.h"

/* cmocka's group setup and teardown: they work in a new folder, and remove it. */
int rig_enter_scratch_folder(void **state);
int rig_leave_scratch_folder(void **state);

byte_buffer rig_read(const char *path);
void rig_write(const char *path, const void *bytes, size_t size);
recorder *rig_open_recorder(const recorder_config *config, const world *w);
void rig_close_recorder(recorder *recording, const world *w);

typedef struct {
    bool opened, started;
    replay_verdict verdict;
    error_info why; /* or why it did not open */
    mrec_ending ending;
    uint32_t tick;
    uint64_t hash; /* 0 without a simulation */
    uint32_t throws, carried_throws, gaps;
    uint32_t results_checksum; /* of the CSV */
    bool verified, complete;
    mrec_digest digest;
    char remarks[256]; /* the kinds of what is unproved and of the cautions, each before a space */
} rig_outcome;

mrec_reader *rig_open(const char *path);
rig_outcome rig_replay(const char *path);
/* `next` resumed `path`. */
rig_outcome rig_replay_both(const char *path, const char *next);

/* A recording taken apart, for a test to rearrange. Payloads are not compressed. */
typedef struct {
    mrec_chunk chunk;
    byte_buffer payload;
} rig_part;

typedef struct {
    rig_part *items;
    size_t count, capacity;
} rig_parts;

rig_parts rig_take_apart(const char *path);
void rig_parts_add(rig_parts *parts, const rig_part *from, size_t count); /* copies them */
/* Writes them with every checksum and the index made good, and frees them. */
void rig_put_together(rig_parts *parts, const char *path);
void rig_parts_free(rig_parts *parts);

/* May change the header's flags and the payload. */
typedef void rig_forger(mrec_chunk *chunk, byte_buffer *payload, void *context);

/* Copies a recording through `forge`, with every checksum and the index made good again. */
void rig_forge(const char *from, const char *to, rig_forger *forge, void *context);
/* A forger that makes the recording one of another revision, whose proof means nothing here. */
void rig_forge_revision(mrec_chunk *chunk, byte_buffer *payload, void *context);
mrec_sections rig_sections(const byte_buffer *payload);
/* Replaces `payload`, into which the sections may point. */
void rig_replace_sections(byte_buffer *payload, const mrec_sections *sections);
