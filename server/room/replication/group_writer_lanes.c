/* Only sorting players into groups uses lanes, but the widest build also shifts faster (BMI2). */
#include "common/base/bytes.h"
#include "common/math/lanes.h"
#include "server/room/replication/group_writer.h"

enum { SLOTS_AT_ONCE = 4 };

_Static_assert(SLOT_SET_WORDS_MAX <= 32, "split_set has two bits for each word");
_Static_assert(sizeof(lanes_mask) <= (GROUP_SPARE_WORDS + 1) * 8, "split_set reads whole lanes");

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
    end->count += bit_run_count(run);
    store_u64(end->at, end->bits);
    end->at += end->count / 8;
    end->bits >>= end->count & ~7u;
    end->count %= 8;
}

/* Words have few players, so a fixed number of steps saves a loop's unpredictable end. */
static uint32_t list_word(uint16_t *slots, uint32_t count, uint32_t word, uint64_t players)
{
    do {
#pragma GCC unroll SLOTS_AT_ONCE
        for (int step = 0; step < SLOTS_AT_ONCE; step++) {
            slots[count] = (uint16_t)(word * 64 + lowest_bit(players | UINT64_C(1) << 63));
            count += players != 0;
            players &= players - 1;
        }
    } while (players);
    return count;
}

/* Moves those of `chosen` who are in `held` to `group`. Bit 2n of the result says that its word n
 * has any. In a large room most have none, at random, so this does not branch on that. */
static uint64_t split_set(uint64_t *chosen, const uint64_t *held, uint32_t words, uint64_t *group)
{
    uint64_t halves = 0;
    for (size_t at = 0; at < words * sizeof *chosen; at += sizeof(lanes_mask)) {
        lanes_mask left, taken;
        memcpy(&left, (uint8_t *)chosen + at, sizeof left);
        memcpy(&taken, (const uint8_t *)held + at, sizeof taken);
        taken &= left;
        left ^= taken;
        memcpy((uint8_t *)chosen + at, &left, sizeof left);
        memcpy((uint8_t *)group + at, &taken, sizeof taken);
        halves |= (uint64_t)lanes_bits(taken != 0) << at / sizeof(uint32_t);
    }
    return (halves | halves >> 1) & UINT64_MAX / 3;
}

void LANES_NAME(group_list_take)(group_list *list, snapshot_history *history, uint64_t *chosen,
                                 const uint64_t *held, uint32_t baseline, uint32_t age_ticks)
{
    uint64_t group[SLOT_SET_WORDS_MAX];
    uint64_t words_left = split_set(chosen, held, slot_set_words(history->slot_count), group);
    if (words_left == 0)
        return;

    const pose_code *codes = snapshot_history_codes(history, age_ticks);
    uint32_t first = list->slot_count, count = first;
    for (; words_left; words_left &= words_left - 1) {
        uint32_t word = lowest_bit(words_left) / 2;
        count = list_word(list->slots, count, word, group[word]);
    }
    for (uint32_t i = first; i < count; i++)
        __builtin_prefetch(&codes[list->slots[i]]);
    list->slot_count = count;
    list->groups[list->group_count++] = (player_group){baseline, age_ticks, first, count - first};
}

/* Returns how many of them started by `last_start`. */
static uint32_t write_group(player_group group, const uint16_t *slots, snapshot_history *history,
                            uint32_t order, wire *w, const uint8_t *last_start)
{
    const pose_code *codes = snapshot_history_codes(history, group.age_ticks);
    const bit_run *steps = history->steps[order];
    wire_end end = end_of(w);
    const uint16_t *next = slots;
    for (size_t last_slot = SIZE_MAX; next < slots + group.size && end.at <= last_start; next++) {
        size_t slot = *next;
        bit_run step = steps[slot - last_slot];
        pose_code code = codes[slot];
        if (code.head && !code.tail && bit_run_count(step + code.head) <= BIT_RUN_BITS_MAX) {
            append(&end, bit_run_join(step, code.head));
        } else if (code.head) {
            append(&end, step);
            append(&end, code.head);
            append(&end, code.tail);
        } else {
            append(&end, step);
            set_end(w, end);
            snapshot_history_write(history, (uint32_t)slot, group.age_ticks, w);
            end = end_of(w);
        }
        last_slot = slot;
    }
    append(&end, steps[0]);
    set_end(w, end);
    return (uint32_t)(next - slots);
}

uint32_t LANES_NAME(group_list_write)(const group_list *list, snapshot_history *history,
                                      uint32_t head_baseline, wire *w, size_t bit_limit)
{
    uint32_t baseline = head_baseline - 1, count = 0, none = 0;
    for (uint32_t i = 0; i < list->group_count && w->bit + GROUP_SLACK_BITS <= bit_limit; i++) {
        player_group group = list->groups[i];
        uint32_t lag = group.baseline - baseline,
                 order = snapshot_step_order(group.size, history->slot_count);
        snapshot_group_serialize(w, &lag, &order);
        baseline = group.baseline;
        count += write_group(group, list->slots + group.first, history, order, w,
                             w->out + (bit_limit - GROUP_SLACK_BITS) / 8 + 2);
        if (count < group.first + group.size)
            break;
    }
    snapshot_group_serialize(w, &none, &none);
    return count;
}
