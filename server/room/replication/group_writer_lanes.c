/* There are no lanes here, but the widest build has the quicker shifts of BMI2. */
#include "common/base/bytes.h"
#include "common/math/lanes.h"
#include "server/room/replication/group_writer.h"

enum { SLOTS_AT_ONCE = 4 };

_Static_assert(SLOT_SET_WORDS_MAX <= 32, "group_list_take has a bit for each word");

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

void LANES_NAME(group_list_take)(group_list *list, snapshot_history *history, uint64_t *chosen,
                                 const uint64_t *held, uint32_t baseline, uint32_t age_ticks)
{
    /* In a large room most words are empty, at random, so this does not branch on that. */
    uint64_t group[SLOT_SET_WORDS_MAX];
    uint32_t words_left = 0;
    for (uint32_t word = history->set_words; word-- > 0;) {
        group[word] = chosen[word] & held[word];
        chosen[word] ^= group[word];
        words_left = 2 * words_left + (group[word] != 0);
    }
    if (words_left == 0)
        return;

    const pose_code *codes = snapshot_history_codes(history, age_ticks);
    uint32_t first = list->slot_count, count = first;
    for (; words_left; words_left &= words_left - 1)
        count =
            list_word(list->slots, count, lowest_bit(words_left), group[lowest_bit(words_left)]);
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
