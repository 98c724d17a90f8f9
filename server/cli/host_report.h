/* What `host` tells whoever started it: as JSON lines with --json, and otherwise for people. */
#pragma once

#include "server/cli/host_parts.h"
#include "server/ops/tick_stats.h"

/* The invite and the links, and then in the log how the room is set up. */
void host_report_opening(const host_parts *parts, const host_options *options);
/* The router has given the room another address, or taken it back. */
void host_report_links(const host_parts *parts, const host_options *options);
/* For when the recording cannot be relied on to hold them. */
void host_report_results(const host_parts *parts, const host_options *options);

typedef struct {
    uint32_t ticks;
    uint64_t hash;
    const mrec_digest *digest; /* NULL for a room that recorded nothing */
    const tick_stats *timing;
} host_ending;

void host_report_stopped(const host_ending *ending, const host_options *options);
