#include "server/room/replication/snapshot_sender.h"

#include "common/base/memory.h"
#include "server/room/replication/group_writer.h"
#include "server/room/replication/interest.h"

#include <assert.h>
#include <stdlib.h>

enum {
    OWN_WORDS = sizeof(character_state) / 4,
    PLAYER_BITS_FIRST = 80,
    SETS_PREFETCHED = 24,
    OWNS_PREFETCHED = 4,
    DEBT_BYTES_MOST = 64 << 10,
};

_Static_assert((int)OWN_WORDS <= (int)OWN_WORDS_MAX, "a snapshot holds a character's whole state");
_Static_assert(SNAPSHOT_RING == 64, "a word has a bit for each snapshot that is remembered");

struct snapshot_sender {
    uint32_t set_words;
    uint32_t sequence;     /* of the last snapshot */
    uint64_t acknowledged; /* bit n stands for sequence - n */
    uint64_t claimed;      /* the same, for acknowledgements since the last snapshot */
    uint32_t acked_tick;   /* the newest of all; 0 for none */
    int32_t credit_bytes;
    float player_bits; /* the mean lately */
    float loss;
    uint64_t lacking[SLOT_SET_WORDS_MAX]; /* whom the client may not have as they now are */
    interest interest;

    /* Rings, by sequence. */
    uint64_t *sent_slots;
    uint32_t sent_ticks[SNAPSHOT_RING]; /* 0 for none */
    uint32_t sent_own[SNAPSHOT_RING][OWN_WORDS];
};

snapshot_sender_budget snapshot_sender_budget_for(uint32_t players)
{
    uint32_t kbit_s = players <= 64 ? 100 : players <= 256 ? 130 : 160;
    uint32_t period_ticks = players <= 256 ? 2 : 3;
    /* The rest is for the transport's own pings and acknowledgements. */
    uint32_t bytes_per_s = kbit_s * 1000 / 8 * 94 / 100;
    return (snapshot_sender_budget){period_ticks, bytes_per_s * period_ticks / TICK_HZ};
}

snapshot_sender *snapshot_sender_create(uint32_t slots_max)
{
    snapshot_sender *v = memory_zeroed(1, sizeof *v);
    v->set_words = slot_set_words(slots_max);
    v->sent_slots = memory_zeroed((size_t)SNAPSHOT_RING * v->set_words, sizeof *v->sent_slots);
    interest_init(&v->interest, slots_max);
    snapshot_sender_forget(v);
    return v;
}

void snapshot_sender_destroy(snapshot_sender *v)
{
    if (!v)
        return;
    interest_free(&v->interest);
    free(v->sent_slots);
    free(v);
}

void snapshot_sender_forget(snapshot_sender *v)
{
    memset(v->sent_ticks, 0, sizeof v->sent_ticks);
    v->acknowledged = v->claimed = v->acked_tick = 0;
    v->credit_bytes = 0;
    v->player_bits = PLAYER_BITS_FIRST;
}

static uint32_t place_back(const snapshot_sender *v, uint32_t back)
{
    return (v->sequence - back) % SNAPSHOT_RING;
}

static uint64_t *slots_sent(const snapshot_sender *v, uint32_t back)
{
    return v->sent_slots + (size_t)place_back(v, back) * v->set_words;
}

void snapshot_sender_acknowledge(snapshot_sender *v, snapshot_acks acks)
{
    uint16_t newest_back = (uint16_t)(v->sequence - acks.newest);
    if (newest_back < SNAPSHOT_RING)
        v->claimed |= ((uint64_t)acks.earlier << 1 | 1) << newest_back;
}

static void settle_claims(snapshot_sender *v, const snapshot_history *log)
{
    for (uint64_t fresh = v->claimed & ~v->acknowledged; fresh; fresh &= fresh - 1) {
        uint32_t back = lowest_bit(fresh), tick = v->sent_ticks[place_back(v, back)];
        if (tick == 0)
            continue;
        v->acknowledged |= UINT64_C(1) << back;
        v->acked_tick = MAX(v->acked_tick, tick);
        if (log->tick - tick >= SNAPSHOT_HISTORY_TICKS)
            continue;
        const uint64_t *sent = slots_sent(v, back),
                       *changed = snapshot_history_changed_since(log, tick);
        for (uint32_t word = 0; word < v->set_words; word++)
            v->lacking[word] &= ~sent[word] | changed[word];
    }
    v->claimed = 0;
}

void snapshot_sender_charge(snapshot_sender *v, size_t bytes)
{
    v->credit_bytes = MAX(v->credit_bytes - (int32_t)bytes, -DEBT_BYTES_MOST);
}

float snapshot_sender_loss(const snapshot_sender *v)
{
    return v->loss;
}

static void note_changes(snapshot_sender *v, const snapshot_history *log, uint32_t last_tick)
{
    if (last_tick != 0 && log->tick - last_tick < SNAPSHOT_HISTORY_TICKS) {
        slot_set_include(v->lacking, snapshot_history_changed_since(log, last_tick), v->set_words);
        return;
    }
    for (uint32_t slot = 0; slot < log->slot_count; slot++)
        slot_set_add(v->lacking, slot);
}

static snapshot_own describe_own(snapshot_sender *v, const snapshot_sender_turn *turn,
                                 const snapshot_head *head)
{
    snapshot_own own = {.present = true,
                        .inputs_ahead = (int32_t)(turn->latest_input_tick - head->tick),
                        .word_count = OWN_WORDS};
    memcpy(own.words, turn->own, sizeof *turn->own);
    const uint32_t *known = v->sent_own[place_back(v, head->baseline)];
    for (uint32_t word = 0; word < OWN_WORDS; word++) {
        uint32_t assumed = head->baseline == NO_BASELINE ? 0 : known[word];
        own.changed |= (uint32_t)(own.words[word] != assumed) << word;
    }
    memcpy(v->sent_own[place_back(v, 0)], turn->own, sizeof *turn->own);
    return own;
}

/* Numbers the next snapshot, and remembers it. */
static snapshot_head begin_snapshot(snapshot_sender *v, const snapshot_history *log,
                                    const snapshot_sender_turn *turn)
{
    uint32_t last_tick = v->sent_ticks[place_back(v, 0)];
    if (v->sent_ticks[place_back(v, SNAPSHOT_RING - 1)] != 0)
        v->loss = lerp_f(v->loss, !(v->acknowledged >> (SNAPSHOT_RING - 1)), 0.01f);
    v->sequence++;
    v->acknowledged <<= 1;
    v->sent_ticks[place_back(v, 0)] = log->tick;
    note_changes(v, log, last_tick);

    snapshot_head head = {
        .sequence = (uint16_t)v->sequence,
        .tick = log->tick,
        .epoch = turn->epoch,
        .period_ticks = (uint8_t)turn->budget.period_ticks,
        .baseline = (uint8_t)(v->acknowledged ? lowest_bit(v->acknowledged) : NO_BASELINE),
        .echo = turn->echo};
    if (turn->own)
        head.own = describe_own(v, turn, &head);
    snapshot_history_dice(log, v->acked_tick, &head);
    snapshot_history_impacts(log, last_tick, &head);
    return head;
}

/* Each player goes against the newest acknowledged snapshot that held them. */
static void group_players(const snapshot_sender *v, snapshot_history *log, uint64_t *chosen,
                          uint32_t count, group_list *list)
{
    list->group_count = list->slot_count = 0;
    for (uint64_t left = v->acknowledged; left && list->slot_count < count; left &= left - 1) {
        uint32_t back = lowest_bit(left),
                 age_ticks = log->tick - v->sent_ticks[place_back(v, back)];
        if (age_ticks > BASELINE_AGE_TICKS_MAX)
            break;
        SIMD_PICK(group_list_take)(list, log, chosen, slots_sent(v, back), back, age_ticks);
    }
    SIMD_PICK(group_list_take)(list, log, chosen, chosen, NO_BASELINE, 0);
}

void snapshot_sender_prefetch_head(const snapshot_sender *v)
{
    memory_prefetch(v, offsetof(snapshot_sender, sent_own));
}

void snapshot_sender_prefetch_rest(const snapshot_sender *v, const snapshot_history *log)
{
    /* From the place that the next snapshot will take. */
    for (uint32_t i = 0; i < SETS_PREFETCHED; i++)
        memory_prefetch(slots_sent(v, i - 1), v->set_words * sizeof *v->sent_slots);
    for (uint32_t i = 0; i < OWNS_PREFETCHED; i++)
        memory_prefetch(v->sent_own[place_back(v, i - 1)], sizeof *v->sent_own);
    interest_prefetch(&v->interest, log);
}

/* A little that was saved may be spent later. A debt is repaid with up to half of each snapshot. */
static size_t allowance_bits(snapshot_sender *v, snapshot_sender_budget budget)
{
    int32_t bytes = (int32_t)budget.bytes;
    v->credit_bytes = MIN(v->credit_bytes + bytes, bytes + bytes / 8);
    return (size_t)(MAX(v->credit_bytes, bytes / 2) - LINK_STATE_OVERHEAD_BYTES) * 8;
}

size_t snapshot_sender_write(snapshot_sender *v, snapshot_history *log,
                             const snapshot_sender_turn *turn,
                             uint8_t out[SNAPSHOT_SENDER_BUFFER_BYTES])
{
    settle_claims(v, log);
    snapshot_head head = begin_snapshot(v, log, turn);
    wire w = wire_writer(out, SNAPSHOT_SENDER_BUFFER_BYTES);
    snapshot_head_serialize(&w, &head);

    size_t head_bits = w.bit, allowed_bits = allowance_bits(v, turn->budget);
    size_t player_bits = allowed_bits > head_bits ? allowed_bits - head_bits : 0;
    uint32_t quota = MIN((uint32_t)((float)player_bits / v->player_bits) + 1, SNAPSHOT_PLAYERS_MAX);

    uint64_t chosen[SLOT_SET_WORDS_MAX];
    interest_look(&v->interest, log, turn->viewpoint);
    if (turn->own)
        interest_favour(&v->interest, turn->slot);
    uint32_t count = SIMD_PICK(interest_choose)(&v->interest, log, v->lacking, quota, chosen);
    uint64_t *sent = memcpy(slots_sent(v, 0), chosen, v->set_words * sizeof *chosen);
    group_list list;
    group_players(v, log, chosen, count, &list);

    /* The quota is an estimate, so a snapshot may run over, and the next make up for it. */
    size_t bit_limit =
        MIN(head_bits + player_bits * 3 / 2 + GROUP_SLACK_BITS, (size_t)LINK_STATE_BYTES_MAX * 8);
    uint32_t written = SIMD_PICK(group_list_write)(&list, log, head.baseline, &w, bit_limit);
    for (uint32_t left_out = written; left_out < list.slot_count; left_out++)
        slot_set_remove(sent, list.slots[left_out]);
    SIMD_PICK(interest_satisfy)(&v->interest, log, sent);
    if (written > 0)
        v->player_bits = lerp_f(v->player_bits, (float)(w.bit - head_bits) / (float)written, 0.25f);

    assert(wire_ok(&w) && wire_size(&w) <= LINK_STATE_BYTES_MAX);
    snapshot_sender_charge(v, wire_size(&w) + LINK_STATE_OVERHEAD_BYTES);
    return wire_size(&w);
}
