#include "server/room/feed/viewer.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum {
    OWN_WORDS = sizeof(character_state) / 4,
    WEIGHT_LEAST = 8,
    WEIGHT_MOST = 128,
    WEIGHT_AT_1_M = 512,
    REWEIGH_SNAPSHOTS = 8, /* each snapshot measures the distance to one part of the players */
    PRIORITY_SHIFT = 4,
    PRIORITY_BANDS = 512,
    PRIORITY_MOST = (PRIORITY_BANDS << PRIORITY_SHIFT) - 1,
    PLAYER_BITS_FIRST = 80,
    PLAYER_BITS_MOST = 384,
    DEBT_BYTES_MOST = 64 << 10,
};

_Static_assert((int)OWN_WORDS <= (int)OWN_WORDS_MAX, "a snapshot holds a character's whole state");

typedef struct {
    uint32_t tick; /* 0 for none */
    uint32_t sequence;
    bool acknowledged;
    uint32_t own[OWN_WORDS];
} sent_snapshot;

struct viewer {
    uint32_t slots_max, set_words;
    uint32_t sequence; /* of the last snapshot */
    uint32_t last_tick;
    uint32_t acked_sequence, acked_tick; /* of the newest that was acknowledged; tick 0 for none */
    int32_t credit_bytes;
    float player_bits; /* the mean lately */
    float loss;
    sent_snapshot sent[SNAPSHOT_RING];
    uint64_t *sent_sets; /* for each of those, a bit for each slot that it held */

    /* By slot. */
    uint32_t *known_tick; /* of the newest acknowledged snapshot that held it; 0 for none */
    uint8_t *known_sequence;
    uint16_t *priority;
    uint8_t *weight;
};

viewer_budget viewer_budget_for(uint32_t players)
{
    uint32_t kbit_s = players <= 64 ? 100 : players <= 256 ? 130 : 160;
    uint32_t period_ticks = players <= 256 ? 2 : 3;
    /* The rest is for the transport's own pings and acknowledgements. */
    uint32_t bytes_per_s = kbit_s * 1000 / 8 * 94 / 100;
    return (viewer_budget){period_ticks, bytes_per_s * period_ticks / TICK_HZ};
}

viewer *viewer_create(uint32_t slots_max)
{
    viewer *v = memory_zeroed(1, sizeof *v);
    v->slots_max = slots_max;
    v->set_words = (slots_max + 63) / 64;
    v->sent_sets = memory_zeroed((size_t)SNAPSHOT_RING * v->set_words, sizeof *v->sent_sets);
    v->known_tick = memory_zeroed(slots_max, sizeof *v->known_tick);
    v->known_sequence = memory_zeroed(slots_max, sizeof *v->known_sequence);
    v->priority = memory_zeroed(slots_max, sizeof *v->priority);
    v->weight = memory_zeroed(slots_max, sizeof *v->weight);
    viewer_forget(v);
    return v;
}

void viewer_destroy(viewer *v)
{
    if (!v)
        return;
    free(v->sent_sets);
    free(v->known_tick);
    free(v->known_sequence);
    free(v->priority);
    free(v->weight);
    free(v);
}

void viewer_forget(viewer *v)
{
    memset(v->sent, 0, sizeof v->sent);
    memset(v->known_tick, 0, v->slots_max * sizeof *v->known_tick);
    memset(v->weight, WEIGHT_MOST, v->slots_max);
    v->last_tick = v->acked_tick = 0;
    v->credit_bytes = 0;
    v->player_bits = PLAYER_BITS_FIRST;
}

static uint64_t *set_of(const viewer *v, uint32_t sequence)
{
    return v->sent_sets + (size_t)(sequence % SNAPSHOT_RING) * v->set_words;
}

static void acknowledge_one(viewer *v, uint16_t sequence)
{
    sent_snapshot *sent = &v->sent[sequence % SNAPSHOT_RING];
    if (sent->acknowledged || sent->tick == 0 || (uint16_t)sent->sequence != sequence)
        return;
    sent->acknowledged = true;
    uint32_t tick = sent->tick;
    if (tick > v->acked_tick) {
        v->acked_tick = tick;
        v->acked_sequence = sent->sequence;
    }
    const uint64_t *set = set_of(v, sequence);
    uint32_t *known_tick = v->known_tick;
    uint8_t *known_sequence = v->known_sequence;
    for (uint32_t word = 0; word < v->set_words; word++) {
        for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (tick > known_tick[slot]) {
                known_tick[slot] = tick;
                known_sequence[slot] = (uint8_t)sequence;
            }
        }
    }
}

void viewer_acknowledge(viewer *v, snapshot_acks acks)
{
    acknowledge_one(v, acks.newest);
    for (uint32_t bits = acks.earlier; bits; bits &= bits - 1)
        acknowledge_one(v, (uint16_t)(acks.newest - 1 - __builtin_ctz(bits)));
}

void viewer_charge(viewer *v, size_t bytes)
{
    v->credit_bytes = MAX(v->credit_bytes - (int32_t)bytes, -DEBT_BYTES_MOST);
}

float viewer_loss(const viewer *v)
{
    return v->loss;
}

static void reweigh(viewer *v, const pose_log *log, v3 viewpoint)
{
    packed_pose eye = pose_pack(&(player_pose){.feet = viewpoint, .flags = POSE_PRESENT});
    uint32_t part = (log->slot_count + REWEIGH_SNAPSHOTS - 1) / REWEIGH_SNAPSHOTS;
    uint32_t first = v->sequence % REWEIGH_SNAPSHOTS * part;
    for (uint32_t slot = first; slot < MIN(first + part, log->slot_count); slot++) {
        const int32_t *feet = log->now[slot].feet;
        int32_t x = abs(feet[0] - eye.feet[0]), z = abs(feet[2] - eye.feet[2]);
        /* An octagon is near enough to a circle. */
        int32_t steps = MAX(MAX(x, z) + MIN(x, z) / 2, abs(feet[1] - eye.feet[1]));
        int32_t weight = WEIGHT_AT_1_M * POSE_STEPS_PER_M / (steps + 1);
        v->weight[slot] = (uint8_t)MIN(MAX(weight, WEIGHT_LEAST), WEIGHT_MOST);
    }
}

/* Raises the priority of each player whom the client lacks, and lists them by rising slot. */
static uint32_t list_wanted(viewer *v, const pose_log *log, uint16_t *wanted)
{
    const uint32_t *changed_tick = log->changed_tick, *known_tick = v->known_tick;
    const uint8_t *weight = v->weight;
    uint16_t *priority = v->priority;
    uint32_t count = 0;
    for (uint32_t slot = 0, end = log->slot_count; slot < end; slot++) {
        bool lacks = changed_tick[slot] > known_tick[slot];
        priority[slot] = (uint16_t)MIN(priority[slot] + lacks * weight[slot], PRIORITY_MOST);
        wanted[count] = (uint16_t)slot;
        count += lacks;
    }
    return count;
}

/* Cuts the list to the `quota` highest, keeping its order. Counting them into bands finds the cut
 * without a sort. */
static uint32_t keep_highest(const uint16_t *priority, uint16_t *wanted, uint32_t count,
                             uint32_t quota)
{
    if (count <= quota)
        return count;
    uint16_t in_band[PRIORITY_BANDS] = {0};
    for (uint32_t i = 0; i < count; i++)
        in_band[priority[wanted[i]] >> PRIORITY_SHIFT]++;

    uint32_t cut = PRIORITY_BANDS - 1, places = quota;
    for (; in_band[cut] <= places; cut--)
        places -= in_band[cut];

    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint16_t slot = wanted[i];
        uint32_t band = priority[slot] >> PRIORITY_SHIFT;
        uint32_t squeezes_in = (band == cut) & (places > 0);
        places -= squeezes_in;
        wanted[kept] = slot;
        kept += (band > cut) | squeezes_in;
    }
    return kept;
}

static size_t append_run(uint8_t *out, size_t bit, bit_run run)
{
    uint32_t shift = bit & 7;
    store_u64(out + bit / 8, (out[bit / 8] & ((1u << shift) - 1)) | run >> 8 << shift);
    return bit + (uint8_t)run;
}

static bit_run join_runs(bit_run first, bit_run second)
{
    return first + (uint8_t)second + (second >> 8 << (8 + (uint8_t)first));
}

/* Stops early if `bit_limit` is near, and returns how many it wrote. */
static uint32_t write_players(viewer *v, pose_log *log, const uint16_t *slots, uint32_t count,
                              uint32_t head_baseline, size_t bit_limit, wire *w)
{
    uint64_t *set = memset(set_of(v, v->sequence), 0, v->set_words * sizeof *set);
    uint8_t *out = w->out;
    size_t bit = w->bit;
    uint32_t written = 0, slots_passed = 0;
    for (; written < count && bit + PLAYER_BITS_MOST <= bit_limit; written++) {
        uint32_t slot = slots[written];
        uint32_t age_ticks = log->tick - v->known_tick[slot];
        uint32_t baseline = (uint8_t)(v->sequence - v->known_sequence[slot]);
        if (v->known_tick[slot] == 0 || age_ticks > BASELINE_AGE_TICKS_MAX ||
            baseline >= NO_BASELINE) {
            age_ticks = 0;
            baseline = NO_BASELINE;
        }
        bit = append_run(out, bit,
                         join_runs(log->step_codes[slot + 1 - slots_passed],
                                   log->lag_codes[baseline - head_baseline]));
        bit_run code = pose_log_code(log, slot, age_ticks);
        if (code) {
            bit = append_run(out, bit, code);
        } else {
            w->bit = bit;
            pose_log_write(log, slot, age_ticks, w);
            bit = w->bit;
        }
        slots_passed = slot + 1;
        set[slot / 64] |= UINT64_C(1) << slot % 64;
        v->priority[slot] = 0;
    }
    w->bit = append_run(out, bit, log->step_codes[0]);
    return written;
}

static snapshot_own describe_own(const sent_snapshot *sent, const sent_snapshot *baseline,
                                 const viewer_turn *turn)
{
    snapshot_own own = {.present = true,
                        .inputs_ahead = (int32_t)(turn->latest_input_tick - sent->tick),
                        .word_count = OWN_WORDS};
    for (uint32_t word = 0; word < OWN_WORDS; word++) {
        own.words[word] = sent->own[word];
        own.changed |= (uint32_t)(sent->own[word] != (baseline ? baseline->own[word] : 0)) << word;
    }
    return own;
}

/* Numbers the next snapshot, and remembers it. */
static snapshot_head begin_snapshot(viewer *v, const pose_log *log, const viewer_turn *turn)
{
    sent_snapshot *sent = &v->sent[++v->sequence % SNAPSHOT_RING];
    if (sent->tick != 0)
        v->loss = lerp_f(v->loss, !sent->acknowledged, 0.01f);
    *sent = (sent_snapshot){.tick = log->tick, .sequence = v->sequence};

    uint32_t back = v->sequence - v->acked_sequence;
    bool has_baseline = v->acked_tick != 0 && back < NO_BASELINE;
    snapshot_head head = {.sequence = (uint16_t)v->sequence,
                          .tick = log->tick,
                          .epoch = turn->epoch,
                          .period_ticks = (uint8_t)turn->budget.period_ticks,
                          .baseline = (uint8_t)(has_baseline ? back : NO_BASELINE),
                          .echo = turn->echo};
    if (turn->own) {
        memcpy(sent->own, turn->own, sizeof sent->own);
        head.own = describe_own(
            sent, has_baseline ? &v->sent[v->acked_sequence % SNAPSHOT_RING] : NULL, turn);
    }
    pose_log_dice(log, v->acked_tick, &head);
    pose_log_impacts(log, v->last_tick, &head);
    v->last_tick = log->tick;
    return head;
}

/* A little that was saved may be spent later. A debt is repaid with up to half of each snapshot. */
static size_t allowance_bits(viewer *v, viewer_budget budget)
{
    int32_t bytes = (int32_t)budget.bytes;
    v->credit_bytes = MIN(v->credit_bytes + bytes, bytes + bytes / 8);
    return (size_t)(MAX(v->credit_bytes, bytes / 2) - LINK_STATE_OVERHEAD_BYTES) * 8;
}

size_t viewer_write(viewer *v, pose_log *log, const viewer_turn *turn,
                    uint8_t out[VIEWER_BUFFER_BYTES])
{
    snapshot_head head = begin_snapshot(v, log, turn);
    wire w = wire_writer(out, VIEWER_BUFFER_BYTES);
    snapshot_head_serialize(&w, &head);

    size_t head_bits = w.bit, allowed_bits = allowance_bits(v, turn->budget);
    size_t player_bits = allowed_bits > head_bits ? allowed_bits - head_bits : 0;
    uint32_t quota = MIN((uint32_t)((float)player_bits / v->player_bits) + 1, SNAPSHOT_PLAYERS_MAX);

    reweigh(v, log, turn->viewpoint);
    if (turn->own)
        v->priority[turn->slot] = PRIORITY_MOST;
    uint16_t slots[PLAYERS_MAX];
    uint32_t count = keep_highest(v->priority, slots, list_wanted(v, log, slots), quota);

    size_t bit_limit =
        MIN(head_bits + player_bits * 3 / 2 + PLAYER_BITS_MOST, (size_t)LINK_STATE_BYTES_MAX * 8);
    count = write_players(v, log, slots, count, head.baseline, bit_limit, &w);
    if (count > 0)
        v->player_bits = lerp_f(v->player_bits, (float)(w.bit - head_bits) / (float)count, 0.25f);

    assert(wire_ok(&w) && wire_size(&w) <= LINK_STATE_BYTES_MAX);
    viewer_charge(v, wire_size(&w) + LINK_STATE_OVERHEAD_BYTES);
    return wire_size(&w);
}
