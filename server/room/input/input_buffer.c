#include "server/room/input/input_buffer.h"

#include "common/base/memory.h"

/* After this long with no input, a player stops walking. */
enum { STAND_IN_TICKS_MAX = 20 };
enum { FIRST_BUFFER_TICKS = 4 };

_Static_assert(JITTER_MARGIN_TICKS_MAX *BUFFER_STEPS_PER_TICK <= BUFFER_STEPS_MAX,
               "an echo can say any margin");

void input_buffer_reset(input_buffer *buffer, uint16_t facing)
{
    *buffer = (input_buffer){.latest = {.facing = facing}, .gauge.margin = FIRST_BUFFER_TICKS};
}

static void owe_jumps(input_buffer *buffer, uint32_t count)
{
    buffer->jumps_owed = (uint8_t)MIN(buffer->jumps_owed + count, UINT8_MAX);
}

/* The client has given up repeating the inputs before this packet's first. */
static void bridge_gap(input_buffer *buffer, const input_packet *packet, uint32_t tick)
{
    for (uint32_t at = MAX(buffer->latest_tick + 1, tick); at < packet->first_tick; at++)
        buffer->ring[at % INPUT_RING_TICKS] = buffer->latest;
    owe_jumps(buffer, (uint8_t)(packet->jumps_before - buffer->jumps_seen));
    buffer->jumps_seen = packet->jumps_before;
}

/* Returns how many were new. */
static uint32_t store_inputs(input_buffer *buffer, const input_packet *packet, uint32_t tick)
{
    uint64_t end = (uint64_t)packet->first_tick + packet->count;
    if (packet->count == 0 || end <= buffer->latest_tick + UINT64_C(1) ||
        end > (uint64_t)tick + INPUT_RING_TICKS)
        return 0;
    if (packet->first_tick > buffer->latest_tick + 1)
        bridge_gap(buffer, packet, tick);

    uint32_t first_new = MAX(packet->first_tick, buffer->latest_tick + 1);
    for (uint32_t at = first_new; at < end; at++) {
        character_input input = packet->inputs[at - packet->first_tick];
        bool jumps = input.buttons & BUTTON_JUMP;
        buffer->jumps_seen += jumps;
        if (at >= tick)
            buffer->ring[at % INPUT_RING_TICKS] = input;
        else
            owe_jumps(buffer, jumps);
        buffer->latest = input;
        buffer->latest_tick = at;
    }
    buffer->latest.buttons &= (uint8_t)~BUTTON_JUMP;
    return (uint32_t)(end - first_new);
}

void input_buffer_receive(input_buffer *buffer, const input_packet *packet, uint32_t tick)
{
    buffer->stamp_ms += (int16_t)(packet->sent_ms - (uint16_t)buffer->stamp_ms);
    buffer->stamp_tick = tick;
    buffer->has_stamp = true;
    buffer->fresh += store_inputs(buffer, packet, tick);
}

/* Once a tick, so that packets which were held up together count as one hiccup. */
static void time_arrivals(input_buffer *buffer)
{
    if (buffer->fresh == 0)
        return;
    double transit = buffer->stamp_tick - (double)buffer->stamp_ms * (TICK_HZ / 1000.0);
    jitter_gauge_add(&buffer->gauge, transit, (float)(buffer->fresh - 1));
    buffer->fresh = 0;
}

character_input input_buffer_take(input_buffer *buffer, uint32_t tick)
{
    time_arrivals(buffer);
    character_input input = buffer->latest;
    if (tick <= buffer->latest_tick)
        input = buffer->ring[tick % INPUT_RING_TICKS];
    else if (tick - buffer->latest_tick > STAND_IN_TICKS_MAX)
        input.throttle = 0;

    if (buffer->jumps_owed > 0 && !(input.buttons & BUTTON_JUMP)) {
        buffer->jumps_owed--;
        input.buttons |= BUTTON_JUMP;
    }
    return input;
}

bool input_buffer_starved(const input_buffer *buffer, uint32_t tick)
{
    return buffer->latest_tick != 0 && tick > buffer->latest_tick;
}

snapshot_echo input_buffer_echo(const input_buffer *buffer, uint32_t snapshot_tick)
{
    return (snapshot_echo){
        .present = buffer->has_stamp,
        .sent_ms = (uint16_t)buffer->stamp_ms,
        .age_ticks = snapshot_tick - buffer->stamp_tick,
        .buffer_steps = (uint8_t)round_to_int(buffer->gauge.margin * BUFFER_STEPS_PER_TICK),
    };
}

void input_buffer_prefetch_echo(const input_buffer *buffer)
{
    __builtin_prefetch(&buffer->gauge.margin);
    __builtin_prefetch(&buffer->stamp_tick);
}
