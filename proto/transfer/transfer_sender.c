#include "proto/transfer/transfer_sender.h"

#include "common/base/memory.h"

enum {
    /* Of the file. ENet holds on to a longer packet until every part of it is acknowledged, which
     * on a lossy line would look like a queue. */
    DATAGRAM_BYTES = 1170,
    WINDOW_BYTES_MIN = DATAGRAM_BYTES,
    WINDOW_BYTES_FIRST = 4 * DATAGRAM_BYTES,
    WINDOW_BYTES_MAX = 1 << 20,
    BURST_BYTES_MAX = 128 << 10, /* fits the socket buffer that Linux grants by default */
    TICK_MS = 17,
    /* Both ends answer once a tick, so a round trip varies by a tick even on an idle path. */
    QUEUE_MS_MAX = TICK_MS + 3,
    FEW_DATAGRAMS = 10,
    RESEND_LAG_ROUNDS = 2,
    CAREFUL_ROUNDS = 10, /* after yielding, in which the window grows slowly */
    /* A browser answers between its frames, which take long on a slow phone, and that is no queue.
     * TCP looks after the line meanwhile. */
    WEBSOCKET_SLACK_MS = 150,
    WEBSOCKET_WINDOW_BYTES_MIN = 16 * DATAGRAM_BYTES,
};

bool transfer_sender_start(transfer_sender *self, const byte_buffer *file,
                           const transfer_message *want, uint32_t lead_bytes)
{
    if (want->offset > file->size)
        return false;
    *self = (transfer_sender){
        .file = file,
        .stream = want->stream,
        .lead_bytes = lead_bytes,
        .sent = want->offset,
        .confirmed = want->offset,
        .arrived_before = want->offset,
        .window_bytes = WINDOW_BYTES_FIRST,
        .allowance_bytes = WINDOW_BYTES_FIRST,
        .quiet_round_trip_ms = UINT32_MAX,
    };
    return true;
}

bool transfer_sender_confirm(transfer_sender *self, const transfer_message *got)
{
    if (!self->file || got->stream != self->stream)
        return true;
    if (got->offset > self->sent)
        return false;
    self->confirmed = MAX(self->confirmed, got->offset);
    return true;
}

/* What a round trip's time has shown. */
typedef struct {
    uint64_t duration_ms, arrived_bytes, bytes_per_s;
    uint32_t queue_ms; /* of the round trip, above the least seen */
    bool backed_up;
} round_figures;

static round_figures measure_round(transfer_sender *self, const peer_stats *path, uint64_t now_ns)
{
    int64_t arrived = (int64_t)self->sent - (int64_t)path->queued_bytes;
    uint32_t slack_ms = path->websocket ? WEBSOCKET_SLACK_MS : 0;
    uint32_t delay_ms = path->round_trip_ms - self->quiet_round_trip_ms;
    round_figures round = {
        .duration_ms = MAX((now_ns - self->round_began_ns) / MILLISECOND_NS, 1),
        .arrived_bytes = (uint64_t)MAX(arrived - self->arrived_before, 1),
        .queue_ms = delay_ms - MIN(delay_ms, slack_ms),
    };
    self->arrived_before = arrived;
    round.bytes_per_s = round.arrived_bytes * 1000 / round.duration_ms;
    /* How long the bytes in flight will take to arrive, at this round's rate (Little's law). On a
     * slow line this shows a queue long before the smoothed round trip does. */
    uint64_t drain_ms = path->queued_bytes * round.duration_ms / round.arrived_bytes;
    round.backed_up = drain_ms > 2 * self->quiet_round_trip_ms + TICK_MS + slack_ms;
    return round;
}

static bool has_few_in_flight(const transfer_sender *self)
{
    return self->window_bytes < FEW_DATAGRAMS * DATAGRAM_BYTES;
}

/* A short queue overflows before it shows as delay. */
static bool overflows(transfer_sender *self, const round_figures *round)
{
    uint32_t datagrams = (uint32_t)(round->arrived_bytes / DATAGRAM_BYTES);
    self->backed_up_rounds = round->backed_up ? self->backed_up_rounds + 1 : 0;
    if (self->unsure_rounds > 0) {
        self->unsure_rounds--;
        loss_filter_skip_round(&self->loss, datagrams);
        return false;
    }
    bool straining = self->window_bytes < WINDOW_BYTES_MAX &&
                     round->bytes_per_s < self->best_bytes_per_s * 9 / 8;
    return loss_filter_end_round(&self->loss, datagrams, straining) ||
           (self->backed_up_rounds >= 2 && !has_few_in_flight(self));
}

/* On a slow line, the time that a datagram takes to pass is part of every round trip. */
static uint32_t queue_ms_max(const transfer_sender *self)
{
    uint64_t passing_ms = DATAGRAM_BYTES * UINT64_C(1000) / MAX(self->best_bytes_per_s, 1);
    return QUEUE_MS_MAX + self->quiet_round_trip_ms / 16 + (uint32_t)MIN(passing_ms, TICK_MS);
}

static uint32_t growth_of(const transfer_sender *self, const round_figures *round)
{
    uint32_t window = self->window_bytes;
    bool is_slow = has_few_in_flight(self) && round->queue_ms > QUEUE_MS_MAX / 3;
    if (!self->has_yielded)
        return is_slow ? DATAGRAM_BYTES / 2 : window / 2;
    /* What is lost stays in the window for longer, and beyond that a larger one only overflows. */
    uint64_t most_carried = self->best_bytes_per_s * round->duration_ms / 1000 + DATAGRAM_BYTES;
    if ((float)window > (float)most_carried * (1.3f + 3 * loss_filter_usual(&self->loss)))
        return 0;
    /* If yielding has cost much of the rate, the line was not full. */
    bool bold =
        self->calm_rounds > CAREFUL_ROUNDS || round->bytes_per_s < self->best_bytes_per_s * 2 / 3;
    return window / (bold && !is_slow ? 4 : 16) + DATAGRAM_BYTES / 2;
}

/* Once a round trip. */
static void adjust_window(transfer_sender *self, const peer_stats *path, uint64_t now_ns)
{
    round_figures round = measure_round(self, path, now_ns);
    bool losing = overflows(self, &round);
    self->best_bytes_per_s = MAX(self->best_bytes_per_s, round.bytes_per_s);
    uint32_t window = self->window_bytes;
    self->calm_rounds++;
    if (losing || round.queue_ms > queue_ms_max(self)) {
        /* A delay that outlasts our yielding is not of our making. */
        if (window == WINDOW_BYTES_MIN)
            self->quiet_round_trip_ms += round.queue_ms / 4;
        /* A window that loss has filled says little of what the line carries. */
        if (losing)
            window = (uint32_t)MIN(window, round.arrived_bytes * 5 / 4);
        window -= window / 4;
        self->has_yielded = true;
        self->calm_rounds = 0;
        self->unsure_rounds = RESEND_LAG_ROUNDS;
    } else if (self->filled_window && !round.backed_up) {
        window += growth_of(self, &round);
    }
    self->window_bytes = MIN(MAX(window, WINDOW_BYTES_MIN), WINDOW_BYTES_MAX);
    self->filled_window = false;
}

/* Spreads the window over a round trip, and returns how much may go now. */
static uint32_t pace(transfer_sender *self, const peer_stats *path, uint64_t now_ns)
{
    uint64_t round_ns = MAX(path->round_trip_ms, TICK_MS - 1) * MILLISECOND_NS;
    self->quiet_round_trip_ms = MIN(self->quiet_round_trip_ms, path->round_trip_ms);
    if (self->stepped_ns == 0) {
        self->resends_before = path->resends;
        self->stepped_ns = self->round_began_ns = now_ns;
    }
    loss_filter_tick(&self->loss,
                     (uint32_t)(path->resends - MIN(path->resends, self->resends_before)));
    self->resends_before = path->resends;
    if (now_ns >= self->round_began_ns + round_ns) {
        adjust_window(self, path, now_ns);
        self->round_began_ns = now_ns;
    }
    if (path->websocket)
        self->window_bytes = MAX(self->window_bytes, WEBSOCKET_WINDOW_BYTES_MIN);
    uint64_t earned = MIN(now_ns - self->stepped_ns, round_ns) * self->window_bytes / round_ns;
    uint64_t saved_max = MIN(MAX(2 * earned, DATAGRAM_BYTES + earned), BURST_BYTES_MAX);
    self->allowance_bytes = (uint32_t)MIN(self->allowance_bytes + earned * 5 / 4, saved_max);
    self->stepped_ns = now_ns;

    uint32_t open = self->window_bytes - (uint32_t)MIN(path->queued_bytes, self->window_bytes);
    self->filled_window |= open <= self->allowance_bytes + self->window_bytes / 4;
    return MIN(open, self->allowance_bytes);
}

uint32_t transfer_sender_step(transfer_sender *self, transfer_route to, uint32_t budget_bytes,
                              uint64_t now_ns)
{
    if (!transfer_sender_busy(self))
        return 0;
    peer_stats path = link_peer_stats(to.link, to.peer);
    uint32_t paced = pace(self, &path, now_ns);
    uint32_t lead_left = self->lead_bytes - (self->sent - self->confirmed);
    uint32_t total = (uint32_t)self->file->size, left = total - self->sent;
    uint32_t amount = MIN(MIN(paced, lead_left), MIN(budget_bytes, left));
    if (lead_left < paced)
        self->unsure_rounds = RESEND_LAG_ROUNDS + 1;
    if (amount < left)
        amount -= amount % DATAGRAM_BYTES;

    for (uint32_t end = self->sent + amount; self->sent < end;) {
        uint32_t size = MIN(end - self->sent, DATAGRAM_BYTES);
        transfer_send(to, &(transfer_message){.kind = TRANSFER_DATA,
                                              .stream = self->stream,
                                              .total = total,
                                              .offset = self->sent,
                                              .chunk = self->file->data + self->sent,
                                              .chunk_size = size});
        self->sent += size;
    }
    self->allowance_bytes -= amount;
    return amount;
}
