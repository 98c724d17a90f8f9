#include "server/ops/metrics.h"

#include "common/base/memory.h"
#include "common/base/version.h"
#include "common/math/simd.h"

#include <inttypes.h>
#include <stdlib.h>

void metrics_board_init(metrics_board *board)
{
    if (uv_mutex_init(&board->lock) != 0)
        abort();
}

void metrics_board_destroy(metrics_board *board)
{
    uv_mutex_destroy(&board->lock);
}

void metrics_post(metrics_board *board, const metrics *now)
{
    uv_mutex_lock(&board->lock);
    board->latest = *now;
    uv_mutex_unlock(&board->lock);
}

void metrics_read(metrics_board *board, metrics *out)
{
    uv_mutex_lock(&board->lock);
    *out = board->latest;
    uv_mutex_unlock(&board->lock);
}

load_sample metrics_load(const metrics *figures, uint64_t processor_ns)
{
    return (load_sample){.now_ns = figures->posted_ns,
                         .ticks = figures->ticks.ticks,
                         .late_ticks = figures->ticks.late,
                         .skipped_ticks = figures->ticks.skipped,
                         .world_ns = figures->room.world_ns,
                         .network_ns = figures->room.network_ns,
                         .processor_ns = processor_ns};
}

bool metrics_ticking(const metrics *figures, uint64_t now_ns)
{
    return figures->posted_ns != 0 && now_ns < figures->posted_ns + 2 * SECOND_NS;
}

static void describe(byte_buffer *out, const char *name, const char *type, const char *help)
{
    bytes_printf(out, "# HELP moonroom_%s %s\n# TYPE moonroom_%s %s\n", name, help, name, type);
}

static void gauge(byte_buffer *out, const char *name, double value, const char *help)
{
    describe(out, name, "gauge", help);
    bytes_printf(out, "moonroom_%s %.10g\n", name, value);
}

static void counter(byte_buffer *out, const char *name, uint64_t value, const char *help)
{
    describe(out, name, "counter", help);
    bytes_printf(out, "moonroom_%s %" PRIu64 "\n", name, value);
}

static void write_ticks(byte_buffer *out, const tick_stats *ticks)
{
    static const uint64_t bounds_us[] = {100, 250, 500, 1000, 2000, 4000, 8000, 16000, 32000};
    describe(out, "tick_seconds", "histogram", "Time that a tick takes.");
    for (size_t i = 0; i < COUNT_OF(bounds_us); i++)
        bytes_printf(out, "moonroom_tick_seconds_bucket{le=\"%g\"} %" PRIu64 "\n",
                     (double)bounds_us[i] / 1e6, tick_stats_below(ticks, bounds_us[i] * 1000));
    bytes_printf(out,
                 "moonroom_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n"
                 "moonroom_tick_seconds_sum %.9f\nmoonroom_tick_seconds_count %" PRIu64 "\n",
                 ticks->ticks, (double)ticks->total_ns / 1e9, ticks->ticks);
    counter(out, "late_ticks_total", ticks->late, "Ticks that began a whole tick late.");
    counter(out, "skipped_ticks_total", ticks->skipped, "Ticks given up after a long stall.");
}

static void seconds_counter(byte_buffer *out, const char *name, uint64_t ns, const char *help)
{
    describe(out, name, "counter", help);
    bytes_printf(out, "moonroom_%s %.9f\n", name, (double)ns / SECOND_NS);
}

static void write_load(byte_buffer *out, const metrics *figures)
{
    describe(out, "behind", "gauge", "1 while the room is falling behind, by cause.");
    for (overload_cause cause = OVERLOAD_WORLD; cause < OVERLOAD_COUNT; cause++)
        bytes_printf(out, "moonroom_behind{cause=\"%s\"} %d\n", overload_cause_ids[cause],
                     figures->overload.cause == cause);
    seconds_counter(out, "world_seconds_total", figures->room.world_ns,
                    "Time that ticks spent simulating and recording.");
    seconds_counter(out, "network_seconds_total", figures->room.network_ns,
                    "Time that ticks spent serving clients.");
}

static void write_network(byte_buffer *out, const metrics *figures)
{
    static const char *const reasons[] = {"lost",           "unreachable",
                                          "left",           "version",
                                          "full",           "crowded_address",
                                          "slow_handshake", "wrong_key",
                                          "protocol",       "flood",
                                          "stalled",        "wrong_password",
                                          "wrong_token",    "too_many_guesses",
                                          "locked",         "kicked",
                                          "banned",         "replaced",
                                          "shutdown",       "other"};
    _Static_assert(COUNT_OF(reasons) == CLOSE_REASON_COUNT, "a reason has no label");
    const room_stats *now = &figures->room;
    counter(out, "sent_bytes_total", now->bytes_sent, "Bytes sent, with packets' headers.");
    counter(out, "received_bytes_total", now->bytes_received,
            "Bytes received, with packets' headers.");
    counter(out, "snapshots_total", now->snapshots_sent, "Snapshots sent.");
    gauge(out, "packet_loss_ratio", now->loss, "Recent loss of snapshots, averaged over clients.");
    gauge(out, "round_trip_seconds", now->round_trip_s, "Round trip, averaged over clients.");
    counter(out, "late_inputs_total", now->inputs_late, "Ticks that a player's input missed.");
    counter(out, "dropped_messages_total", now->messages_dropped + figures->link.dropped_packets,
            "Messages dropped as forged, replayed or over a limit.");
    counter(out, "refused_connections_total", figures->link.refused_connections,
            "Connections refused before their handshake ended.");
    describe(out, "refusals_total", "counter", "Clients refused or sent away, by reason.");
    for (int reason = CLOSE_VERSION; reason < CLOSE_REASON_COUNT; reason++)
        bytes_printf(out, "moonroom_refusals_total{reason=\"%s\"} %" PRIu64 "\n", reasons[reason],
                     now->dismissals[reason]);
}

void metrics_write(const metrics *figures, byte_buffer *out)
{
    const room_stats *now = &figures->room;
    describe(out, "build_info", "gauge", "The server's version and SIMD path.");
    bytes_printf(out, "moonroom_build_info{version=\"%s\",simd=\"%s\"} 1\n", MOONROOM_VERSION,
                 simd_name());
    write_ticks(out, &figures->ticks);
    write_load(out, figures);
    gauge(out, "players", now->players, "Players connected.");
    gauge(out, "players_away", now->players_away, "Players whose avatar waits for them.");
    gauge(out, "players_limit", now->players_max, "Players that the room admits.");
    gauge(out, "players_seated", now->seated, "Players who have a seat at a table.");
    gauge(out, "tables", now->tables, "Tables in the room.");
    gauge(out, "websocket_clients", figures->link.websocket_peers,
          "Clients connected by WebSocket.");
    gauge(out, "spectators", now->spectators, "Spectators connected.");
    counter(out, "joins_total", now->joins, "Clients admitted.");
    write_network(out, figures);

    describe(out, "throws_total", "counter", "Throws, by outcome.");
    for (int outcome = 0; outcome < THROW_OUTCOME_COUNT; outcome++)
        bytes_printf(out, "moonroom_throws_total{outcome=\"%s\"} %" PRIu64 "\n",
                     throw_outcome_ids[outcome], now->throws[outcome]);
    counter(out, "recording_bytes_total", figures->recording.bytes, "Bytes in the recording.");
    counter(out, "recording_errors_total", figures->recording.errors,
            "Failed writes, and gaps, in the recording.");
    counter(out, "unrecorded_results_total", now->results_unrecorded,
            "Results announced before the disk had them.");
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    gauge(out, "resident_memory_bytes", (double)resident, "Memory in use.");
}
