/* Requests for the ledger and the recording. The answer names a file that the client then fetches
 * on the bulk channel. Those who ask at about the same time share one file, which is made off the
 * tick and holds no result that has not been announced. */
#pragma once

#include "common/results/results.h"
#include "server/room/admin/reply.h"

enum { SHARED_RECORDING_BYTES_MAX = 256 << 20 };

typedef struct exports exports;

typedef enum {
    EXPORT_STANDINGS,
    EXPORT_RESULTS, /* with every throw */
    EXPORT_RECORDING,
    EXPORT_KIND_COUNT,
} export_kind;

/* Pointers are borrowed. */
typedef struct {
    const world *world;
    const roster *roster;
    const announcer *announcer;
    const results *results;
    recorder *recorder; /* may be NULL */
    level_server *level_server;
    bool synchronous;
} exports_config;

exports *exports_create(const exports_config *config);
void exports_destroy(exports *self);

void exports_request(exports *self, export_kind kind, reply asked);
void exports_step(exports *self); /* each tick */
