#include "server/room/feed/group_writer.h"

#include "common/base/bytes.h"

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

void group_list_take(group_list *list, pose_log *log, uint64_t *chosen, const uint64_t *held,
                     uint32_t baseline, uint32_t age_ticks)
{
    /* Most words are empty and few have two players, so neither loop branches on that. */
    uint64_t group[SLOT_SET_WORDS_MAX];
    uint32_t words_left = 0;
    for (uint32_t word = log->set_words; word-- > 0;) {
        group[word] = chosen[word] & held[word];
        chosen[word] ^= group[word];
        words_left = 2 * words_left + (group[word] != 0);
    }
    if (words_left == 0)
        return;

    const pose_code *codes = pose_log_codes(log, age_ticks);
    uint32_t first = list->slot_count, count = first;
    while (words_left) {
        uint32_t word = lowest_bit(words_left), slot = word * 64 + lowest_bit(group[word]);
        __builtin_prefetch(&codes[slot]);
        list->slots[count++] = (uint16_t)slot;
        group[word] &= group[word] - 1;
        words_left &= words_left - (group[word] == 0);
    }
    list->slot_count = count;
    list->groups[list->group_count++] = (player_group){baseline, age_ticks, first, count - first};
}

/* Returns how many of them started by `last_start`. */
static uint32_t write_group(player_group group, const uint16_t *slots, pose_log *log,
                            uint32_t order, wire *w, const uint8_t *last_start, uint64_t *written)
{
    const pose_code *codes = pose_log_codes(log, group.age_ticks);
    wire_end end = end_of(w);
    uint32_t slots_passed = 0, count = 0;
    for (; count < group.size && end.at <= last_start; count++) {
        uint32_t slot = slots[count];
        append(&end, bit_run_varuint(slot + 1 - slots_passed, order));
        if (codes[slot].head) {
            append(&end, codes[slot].head);
            append(&end, codes[slot].tail);
        } else {
            set_end(w, end);
            pose_log_write(log, slot, group.age_ticks, w);
            end = end_of(w);
        }
        slots_passed = slot + 1;
        slot_set_add(written, slot);
    }
    append(&end, bit_run_varuint(0, order));
    set_end(w, end);
    return count;
}

uint32_t group_list_write(const group_list *list, pose_log *log, uint32_t head_baseline, wire *w,
                          size_t bit_limit, uint64_t *written)
{
    memset(written, 0, log->set_words * sizeof *written);
    uint32_t baseline = head_baseline - 1, count = 0, none = 0;
    for (uint32_t i = 0; i < list->group_count && w->bit + GROUP_SLACK_BITS <= bit_limit; i++) {
        player_group group = list->groups[i];
        uint32_t lag = group.baseline - baseline,
                 order = snapshot_step_order(group.size, log->slot_count);
        snapshot_group_serialize(w, &lag, &order);
        baseline = group.baseline;
        count += write_group(group, list->slots + group.first, log, order, w,
                             w->out + (bit_limit - GROUP_SLACK_BITS) / 8 + 2, written);
    }
    snapshot_group_serialize(w, &none, &none);
    return count;
}
