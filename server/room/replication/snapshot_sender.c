#include "server/room/replication/snapshot_sender.h"

#include "common/base/memory.h"
#include "server/room/replication/group_writer.h"
#include "server/room/replication/interest.h"

#include <assert.h>
#include <stdlib.h>

enum {
    OWN_WORDS = sizeof(character_state) / 4,
    PLAYER_BITS_FIRST = 80,
    SETS_PREFETCHED = 8,
    OWNS_PREFETCHED = 4,
    DEBT_BYTES_MOST = 64 << 10,
    ROOM_KBIT_S = 120 * PLAYERS_MAX, /* to all clients together */
};

_Static_assert((int)OWN_WORDS <= (int)OWN_WORDS_MAX, "a snapshot holds a character's whole state");
_Static_assert(SNAPSHOT_RING == 64, "a word has a bit for each snapshot that is remembered");

struct snapshot_sender {
    uint32_t set_words;
    uint32_t sequence;     /* of the last snapshot */
    uint64_t acknowledged; /* bit n stands for sequence - n */
    uint64_t new_acks;     /* the same, for acknowledgements since the last snapshot */
    int32_t credit_bytes;
    float player_bits; /* the mean lately */
    float loss;
    uint64_t lacking[SLOT_SET_WORDS_MAX]; /* whom the client may not have as they now are */
    interest interest;

    /* Rings, by sequence. */
    uint64_t *sent_slots;
    uint32_t sent_ticks[SNAPSHOT_RING]; /* 0 for none */
    uint32_t sent_own[SNAPSHOT_RING][OWN_WORDS];

    dice_sender dice;
};

static snapshot_sender_budget budget_of(uint32_t snapshots_per_s, uint32_t kbit_s)
{
    /* The rest is for the transport's own pings and acknowledgements. */
    uint32_t bytes_per_s = kbit_s * 1000 / 8 * 94 / 100;
    return (snapshot_sender_budget){TICK_HZ / snapshots_per_s, bytes_per_s / snapshots_per_s};
}

snapshot_sender_budget snapshot_sender_budget_for(uint32_t players, uint32_t tables)
{
    if (players <= 64)
        return budget_of(30, 100);
    uint32_t snapshots_per_s = players <= 1536 ? 20 : 15;
    /* A banquet's phones share one Wi-Fi, and its guests mostly sit. */
    if (tables > 1)
        return budget_of(snapshots_per_s, 96);
    if (players <= 256)
        return budget_of(30, 130);
    return budget_of(snapshots_per_s, MIN(160, ROOM_KBIT_S / players));
}

snapshot_sender *snapshot_sender_create(uint32_t slots_max)
{
    snapshot_sender *self = memory_zeroed(1, sizeof *self);
    self->set_words = slot_set_words(slots_max);
    self->sent_slots = memory_zeroed((size_t)SNAPSHOT_RING * self->set_words + GROUP_SPARE_WORDS,
                                     sizeof *self->sent_slots);
    interest_init(&self->interest, slots_max);
    snapshot_sender_forget(self);
    return self;
}

void snapshot_sender_destroy(snapshot_sender *self)
{
    if (!self)
        return;
    interest_free(&self->interest);
    free(self->sent_slots);
    free(self);
}

void snapshot_sender_forget(snapshot_sender *self)
{
    memset(self->sent_ticks, 0, sizeof self->sent_ticks);
    self->acknowledged = self->new_acks = 0;
    self->dice = (dice_sender){0};
    self->credit_bytes = 0;
    self->player_bits = PLAYER_BITS_FIRST;
}

/* Older snapshots lie at higher addresses, since they are read in that order and the processor
 * fetches ahead of a rising stream. */
static uint32_t place_back(const snapshot_sender *self, uint32_t back)
{
    return (back - self->sequence) % SNAPSHOT_RING;
}

static uint64_t *slots_sent(const snapshot_sender *self, uint32_t back)
{
    return self->sent_slots + (size_t)place_back(self, back) * self->set_words;
}

void snapshot_sender_acknowledge(snapshot_sender *self, snapshot_acks acks)
{
    uint16_t newest_back = (uint16_t)(self->sequence - acks.newest);
    if (newest_back < SNAPSHOT_RING)
        self->new_acks |= ((uint64_t)acks.earlier << 1 | 1) << newest_back;
}

static void apply_acks(snapshot_sender *self, const snapshot_history *history)
{
    for (uint64_t fresh = self->new_acks & ~self->acknowledged; fresh; fresh &= fresh - 1) {
        uint32_t back = lowest_bit(fresh), tick = self->sent_ticks[place_back(self, back)];
        if (tick == 0)
            continue;
        self->acknowledged |= UINT64_C(1) << back;
        dice_sender_acknowledge(&self->dice, place_back(self, back), tick);
        if (history->tick - tick >= SNAPSHOT_HISTORY_TICKS)
            continue;
        const uint64_t *sent = slots_sent(self, back),
                       *changed = snapshot_history_changed_since(history, tick);
        for (uint32_t word = 0; word < self->set_words; word++)
            self->lacking[word] &= ~sent[word] | changed[word];
    }
    self->new_acks = 0;
}

void snapshot_sender_charge(snapshot_sender *self, size_t bytes)
{
    self->credit_bytes = MAX(self->credit_bytes - (int32_t)bytes, -DEBT_BYTES_MOST);
}

float snapshot_sender_loss(const snapshot_sender *self)
{
    return self->loss;
}

static void note_changes(snapshot_sender *self, const snapshot_history *history, uint32_t last_tick)
{
    if (last_tick != 0 && history->tick - last_tick < SNAPSHOT_HISTORY_TICKS) {
        slot_set_include(self->lacking, snapshot_history_changed_since(history, last_tick),
                         self->set_words);
        return;
    }
    for (uint32_t slot = 0; slot < history->slot_count; slot++)
        slot_set_add(self->lacking, slot);
}

static void describe_own(snapshot_sender *self, const snapshot_sender_turn *turn,
                         snapshot_head *head)
{
    snapshot_own *own = &head->own;
    own->inputs_ahead = (int32_t)(turn->latest_input_tick - head->tick);
    own->word_count = OWN_WORDS;
    memcpy(own->words, turn->own, sizeof *turn->own);
    const uint32_t *known = self->sent_own[place_back(self, head->baseline)];
    uint32_t changed = 0;
    for (uint32_t word = 0; word < OWN_WORDS; word++) {
        uint32_t assumed = head->baseline == NO_BASELINE ? 0 : known[word];
        changed |= (uint32_t)(own->words[word] != assumed) << word;
    }
    own->changed = changed;
    memcpy(self->sent_own[place_back(self, 0)], turn->own, sizeof *turn->own);
}

/* Numbers the next snapshot, and remembers it. Fills only as much of the head as is sent. */
static void begin_snapshot(snapshot_sender *self, const snapshot_history *history,
                           const snapshot_sender_turn *turn, snapshot_head *head)
{
    uint32_t last_tick = self->sent_ticks[place_back(self, 0)];
    if (self->sent_ticks[place_back(self, SNAPSHOT_RING - 1)] != 0)
        self->loss = lerp_f(self->loss, !(self->acknowledged >> (SNAPSHOT_RING - 1)), 0.01f);
    self->sequence++;
    self->acknowledged <<= 1;
    self->sent_ticks[place_back(self, 0)] = history->tick;
    note_changes(self, history, last_tick);

    head->sequence = (uint16_t)self->sequence;
    head->tick = history->tick;
    head->epoch = turn->epoch;
    head->period_ticks = (uint8_t)turn->budget.period_ticks;
    head->baseline = (uint8_t)(self->acknowledged ? lowest_bit(self->acknowledged) : NO_BASELINE);
    head->echo = turn->echo;
    head->own.present = turn->own != NULL;
    if (turn->own)
        describe_own(self, turn, head);
    dice_request request = {history, turn->layout, turn->focus, turn->viewpoint, last_tick};
    dice_sender_choose(&self->dice, &request, place_back(self, 0), head);
}

/* Each player goes against the newest acknowledged snapshot that held them. */
static void group_players(const snapshot_sender *self, snapshot_history *history, uint64_t *chosen,
                          uint32_t count, group_list *list)
{
    list->group_count = list->slot_count = 0;
    for (uint64_t left = self->acknowledged; left && list->slot_count < count; left &= left - 1) {
        uint32_t back = lowest_bit(left),
                 age_ticks = history->tick - self->sent_ticks[place_back(self, back)];
        if (age_ticks > BASELINE_AGE_TICKS_MAX)
            break;
        SIMD_PICK(group_list_take)(list, history, chosen, slots_sent(self, back), back, age_ticks);
    }
    SIMD_PICK(group_list_take)(list, history, chosen, chosen, NO_BASELINE, 0);
}

void snapshot_sender_prefetch_head(const snapshot_sender *self)
{
    memory_prefetch(self, offsetof(snapshot_sender, sent_own));
}

void snapshot_sender_prefetch_rest(const snapshot_sender *self, const snapshot_history *history)
{
    /* From the place that the next snapshot will take. */
    for (uint32_t i = 0; i < SETS_PREFETCHED; i++)
        memory_prefetch(slots_sent(self, i - 1), self->set_words * sizeof *self->sent_slots);
    for (uint32_t i = 0; i < OWNS_PREFETCHED; i++)
        memory_prefetch(self->sent_own[place_back(self, i - 1)], sizeof *self->sent_own);
    memory_prefetch(&self->dice, offsetof(dice_sender, acked_ticks) + sizeof(uint32_t));
    interest_prefetch(&self->interest, history);
}

/* A little that was saved may be spent later. A debt is repaid with up to half of each snapshot. */
static size_t allowance_bits(snapshot_sender *self, snapshot_sender_budget budget)
{
    int32_t bytes = (int32_t)budget.bytes;
    self->credit_bytes = MIN(self->credit_bytes + bytes, bytes + bytes / 8);
    return (size_t)(MAX(self->credit_bytes, bytes / 2) - LINK_STATE_OVERHEAD_BYTES) * 8;
}

size_t snapshot_sender_write(snapshot_sender *self, snapshot_history *history,
                             const snapshot_sender_turn *turn,
                             uint8_t out[SNAPSHOT_SENDER_BUFFER_BYTES])
{
    apply_acks(self, history);
    snapshot_head head;
    begin_snapshot(self, history, turn, &head);
    wire w = wire_writer(out, SNAPSHOT_SENDER_BUFFER_BYTES);
    turn->head_serialize(&w, &head);

    size_t head_bits = w.bit, allowed_bits = allowance_bits(self, turn->budget);
    size_t player_bits = allowed_bits > head_bits ? allowed_bits - head_bits : 0;
    uint32_t quota =
        MIN((uint32_t)((float)player_bits / self->player_bits) + 1, SNAPSHOT_PLAYERS_MAX);

    uint64_t chosen[SLOT_SET_WORDS_MAX] = {0};
    SIMD_PICK(interest_measure)(&self->interest, history, turn->viewpoint);
    if (turn->own)
        interest_favour(&self->interest, turn->slot);
    uint32_t count =
        SIMD_PICK(interest_choose)(&self->interest, history, self->lacking, quota, chosen);
    uint64_t *sent = memcpy(slots_sent(self, 0), chosen, self->set_words * sizeof *chosen);
    group_list list;
    group_players(self, history, chosen, count, &list);

    /* The quota is an estimate, so a snapshot may run over, and the next make up for it. */
    size_t bit_limit =
        MIN(head_bits + player_bits * 3 / 2 + GROUP_SLACK_BITS, (size_t)LINK_STATE_BYTES_MAX * 8);
    uint32_t written = SIMD_PICK(group_list_write)(&list, history, head.baseline, &w, bit_limit);
    for (uint32_t left_out = written; left_out < list.slot_count; left_out++)
        slot_set_remove(sent, list.slots[left_out]);
    SIMD_PICK(interest_reset_sent)(&self->interest, history, sent);
    if (written > 0)
        self->player_bits =
            lerp_f(self->player_bits, (float)(w.bit - head_bits) / (float)written, 0.25f);

    assert(wire_ok(&w) && wire_size(&w) <= LINK_STATE_BYTES_MAX);
    snapshot_sender_charge(self, wire_size(&w) + LINK_STATE_OVERHEAD_BYTES);
    return wire_size(&w);
}
