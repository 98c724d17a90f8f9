/* This follows pose_delta_between and pose_delta_serialize, and a test holds it to their bits. */
#include "common/math/lanes.h"
#include "proto/snapshot/pose_code.h"

typedef lanes_mask numbers;
typedef uint32_t words __attribute__((vector_size(4 * LANES)));
typedef int16_t shorts __attribute__((vector_size(2 * LANES)));

/* Up to 64 bits of a wire in each lane. A longer count is right, though its bits are lost. */
typedef struct {
    words low, high, count;
} runs;

LANES_INLINE numbers load_numbers(const int32_t *from)
{
    numbers value;
    memcpy(&value, from, sizeof value);
    return value;
}

LANES_INLINE numbers load_shorts(const int16_t *from)
{
    shorts value;
    memcpy(&value, from, sizeof value);
    return __builtin_convertvector(value, numbers);
}

LANES_INLINE runs runs_shifted(words low, words high, words places)
{
    words within = places & 31, far = (words)((numbers)places > 31);
    words new_low = low << within, new_high = high << within | low >> 1 >> (31 - within);
    return (runs){new_low & ~far, (new_high & ~far) | (new_low & far)};
}

LANES_INLINE runs runs_join(runs first, runs second)
{
    runs after = runs_shifted(second.low, second.high, first.count);
    return (runs){first.low | after.low, first.high | after.high, first.count + second.count};
}

LANES_INLINE runs runs_if(lanes_mask condition, runs run)
{
    words mask = (words)condition;
    return (runs){run.low & mask, run.high & mask, run.count & mask};
}

/* A float's exponent says where the top bit is, once the next is clear and cannot round it up. */
LANES_INLINE words top_bit(words value)
{
    return ((words) __builtin_convertvector((numbers)(value & ~(value >> 1)), lanes) >> 23) - 127;
}

LANES_INLINE runs runs_varint(numbers value, words order)
{
    words one = (words){0} + 1;
    words shifted = ((words)value << 1 ^ (words)(value < 0)) + (one << order);
    words top = top_bit(shifted), bits = (shifted ^ one << top) << 1 | 1, zeros = top - order;
    return (runs){bits << zeros, bits >> 1 >> (31 - zeros), top + zeros + 1};
}

typedef struct {
    numbers velocity[3], feet[3], facing, state;
    lanes_mask state_differs;
} deltas;

LANES_INLINE deltas deltas_between(const pose_block *baseline, uint32_t age_ticks,
                                   const pose_block *pose, uint32_t lane)
{
    deltas d = {.state = load_shorts(pose->state + lane)};
    d.state_differs =
        (d.state != load_shorts(baseline->state + lane)) | ((d.state & POSE_PRESENT) == 0);
    numbers turn = load_shorts(pose->facing + lane) - load_shorts(baseline->facing + lane);
    d.facing = ((turn + 128) & 255) - 128;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        numbers was = load_shorts(baseline->velocity[axis] + lane),
                is = load_shorts(pose->velocity[axis] + lane);
        numbers travel = (was + is) * (int32_t)(age_ticks * POSE_STEPS_PER_M) /
                         (2 * POSE_STEPS_PER_MPS * TICK_HZ);
        d.velocity[axis] = is - was;
        d.feet[axis] = load_numbers(pose->feet[axis] + lane) -
                       load_numbers(baseline->feet[axis] + lane) - travel;
    }
    return d;
}

LANES_INLINE void store_codes(runs head, runs tail, pose_code *codes)
{
    lanes_mask fits =
        ((numbers)head.count <= BIT_RUN_BITS_MAX) & ((numbers)tail.count <= BIT_RUN_BITS_MAX);
    lanes_mask fits_head = (numbers)(head.count + tail.count) <= BIT_RUN_BITS_MAX;
    head = runs_if(fits, runs_join(head, runs_if(fits_head, tail)));
    tail = runs_if(fits & ~fits_head, tail);
    words halves[] = {head.low << 8 | head.count, head.high << 8 | head.low >> 24,
                      tail.low << 8 | tail.count, tail.high << 8 | tail.low >> 24};
    for (int i = 0; i < LANES; i++)
        codes[i] = (pose_code){halves[0][i] | (uint64_t)halves[1][i] << 32,
                               halves[2][i] | (uint64_t)halves[3][i] << 32};
}

LANES_INLINE void code_deltas(const deltas *d, bool has_baseline, pose_code *codes)
{
    const words none = {0};
    lanes_mask present = (d->state & POSE_PRESENT) != 0;
    lanes_mask steered = (d->velocity[0] | d->velocity[2]) != 0,
               vertical = (d->velocity[1] | d->feet[1]) != 0, turned = d->facing != 0;
    numbers parts = (steered & POSE_PART_STEERED) | (vertical & POSE_PART_VERTICAL) |
                    (turned & POSE_PART_TURNED);
    words ground_order = ((words)steered & pose_ground_order(POSE_PART_STEERED, has_baseline)) |
                         ((words)~steered & pose_ground_order(0, has_baseline));

    runs steer = runs_join(runs_varint(d->velocity[0], none + POSE_STEER_ORDER),
                           runs_varint(d->velocity[2], none + POSE_STEER_ORDER));
    runs head =
        runs_join((runs){(words)parts, none, none + POSE_PART_BITS}, runs_if(steered, steer));
    head = runs_join(head, runs_varint(d->feet[0], ground_order));

    runs rise = runs_join(runs_varint(d->velocity[1], none + POSE_RISE_ORDER),
                          runs_varint(d->feet[1], none + pose_height_order(has_baseline)));
    runs tail = runs_join(runs_varint(d->feet[2], ground_order), runs_if(vertical, rise));
    tail = runs_join(tail, runs_if(turned, runs_varint(d->facing, none + POSE_TURN_ORDER)));

    runs state = {(words)(d->state_differs & (d->state << 1 | 1)), none,
                  (words)(d->state_differs & POSE_STATE_BITS) + 1};
    store_codes(runs_join(state, runs_if(present, head)), runs_if(present, tail), codes);
}

void LANES_NAME(pose_codes_make)(const pose_block *baselines, uint32_t age_ticks,
                                 const pose_block *poses, uint32_t block_count, pose_code *codes)
{
    static const pose_block nothing;
    for (uint32_t block = 0; block < block_count; block++) {
        for (uint32_t lane = 0; lane < POSE_BLOCK_SLOTS; lane += LANES, codes += LANES) {
            deltas d = deltas_between(age_ticks ? &baselines[block] : &nothing, age_ticks,
                                      &poses[block], lane);
            code_deltas(&d, age_ticks != 0, codes);
        }
    }
}
