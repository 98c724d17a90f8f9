#include "server/room/feed/group_writer.h"

#include "common/base/bytes.h"

_Static_assert(SLOT_SET_WORDS_MAX <= 32, "list_slots has a bit for each word");

/* The end of a wire, held in registers. */
typedef struct {
    uint8_t *at;
    uint64_t bits;
    uint32_t count; /* of those, below 8 */
} wire_end;

static wire_end end_of(const wire *w)
{
    uint8_t *at = w->out + w->bit / 8;
    uint32_t count = w->bit % 8;
    return (wire_end){at, *at & ((1u << count) - 1), count};
}

static void set_end(wire *w, wire_end end)
{
    w->bit = (size_t)(end.at - w->out) * 8 + end.count;
}

static inline void append(wire_end *end, bit_run run)
{
    end->bits |= run >> 8 << end->count;
    end->count += (uint8_t)run;
    store_u64(end->at, end->bits);
    end->at += end->count / 8;
    end->bits >>= end->count & ~7u;
    end->count %= 8;
}

static inline void append_code(wire_end *end, pose_code code)
{
    append(end, code.head);
    append(end, code.tail);
}

/* For the first client in a tick to need this player at this age. */
static wire_end append_new(wire_end end, wire *w, const pose_log *log, uint32_t slot,
                           uint32_t age_ticks, pose_code *code)
{
    *code = pose_log_code(log, slot, age_ticks);
    if (code->head) {
        append_code(&end, *code);
        return end;
    }
    set_end(w, end);
    pose_log_write(log, slot, age_ticks, w);
    return end_of(w);
}

/* Listing them first lets the waits for their codes, which are seldom in the cache, overlap. */
static uint32_t list_slots(const pose_log *log, const uint64_t *group, uint32_t age_ticks,
                           uint16_t slots[PLAYERS_MAX])
{
    /* Most words of a group are empty, and a branch on each would be a guess. */
    uint32_t words = 0, count = 0;
    for (uint32_t word = 0; word < log->set_words; word++)
        words |= (uint32_t)(group[word] != 0) << word;
    for (; words; words &= words - 1)
        for (uint64_t word = lowest_bit(words), left = group[word]; left; left &= left - 1)
            slots[count++] = (uint16_t)(word * 64 + lowest_bit(left));
    if (count > 0)
        pose_log_prefetch(log, slots, count, age_ticks);
    return count;
}

uint32_t group_write(group_writer *writer, pose_log *log, const uint64_t *group, uint32_t baseline,
                     uint32_t age_ticks)
{
    wire *w = writer->wire;
    uint16_t slots[PLAYERS_MAX];
    uint32_t size = list_slots(log, group, age_ticks, slots);
    if (size == 0 || w->bit + GROUP_SLACK_BITS > writer->bit_limit)
        return size;
    uint32_t lag = baseline - writer->baseline, order = snapshot_step_order(size, log->slot_count);
    snapshot_group_serialize(w, &lag, &order);
    writer->baseline = baseline;

    const bit_run *steps = pose_log_step_codes(log, order);
    pose_code *codes = pose_log_codes(log, age_ticks);
    const uint8_t *last_start = w->out + (writer->bit_limit - GROUP_SLACK_BITS) / 8 + 2;
    wire_end end = end_of(w);
    uint32_t slots_passed = 0, count = 0;
    for (; count < size && end.at <= last_start; count++) {
        uint32_t slot = slots[count];
        append(&end, steps[slot + 1 - slots_passed]);
        if (codes[slot].head)
            append_code(&end, codes[slot]);
        else
            end = append_new(end, w, log, slot, age_ticks, &codes[slot]);
        slots_passed = slot + 1;
        slot_set_add(writer->written, slot);
    }
    append(&end, steps[0]);
    set_end(w, end);
    writer->count += count;
    return size;
}

void group_finish(group_writer *writer)
{
    uint32_t none = 0;
    snapshot_group_serialize(writer->wire, &none, &none);
}
