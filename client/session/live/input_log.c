#include "client/session/live/input_log.h"

#include "common/base/memory.h"

/* With headers, 30 packets of this size a second stay under 30 kbit/s. */
enum { PACKET_BYTES_WANTED = 60 };

void input_log_add(input_log *log, uint32_t tick, character_input input)
{
    if (log->oldest_tick == 0 || tick != log->newest_tick + 1)
        log->oldest_tick = tick;
    else if (tick - log->oldest_tick == INPUT_RING_TICKS)
        log->oldest_tick++;
    log->newest_tick = tick;
    log->ring[tick % INPUT_RING_TICKS] = input;
    log->jumps += (input.buttons & BUTTON_JUMP) != 0;
}

bool input_log_get(const input_log *log, uint32_t tick, character_input *input)
{
    if (log->oldest_tick == 0 || tick < log->oldest_tick || tick > log->newest_tick)
        return false;
    *input = log->ring[tick % INPUT_RING_TICKS];
    return true;
}

void input_log_acknowledge(input_log *log, uint32_t tick)
{
    log->acked_tick = MAX(log->acked_tick, MIN(tick, log->newest_tick));
}

static size_t write_newest(const input_log *log, uint32_t count, input_packet *packet, uint8_t *out)
{
    packet->count = (uint8_t)count;
    packet->first_tick = log->newest_tick + 1 - count;
    packet->jumps_before = log->jumps;
    for (uint32_t i = 0; i < count; i++) {
        packet->inputs[i] = log->ring[(packet->first_tick + i) % INPUT_RING_TICKS];
        packet->jumps_before -= (packet->inputs[i].buttons & BUTTON_JUMP) != 0;
    }
    wire w = wire_writer(out, INPUT_PACKET_BYTES_MAX);
    input_packet_serialize(&w, packet);
    return wire_size(&w);
}

size_t input_log_write(const input_log *log, input_packet *packet,
                       uint8_t out[INPUT_PACKET_BYTES_MAX])
{
    uint32_t count = 0;
    if (log->oldest_tick != 0)
        count = log->newest_tick - MAX(log->acked_tick, log->oldest_tick - 1);
    count = MIN(count, INPUTS_PER_PACKET_MAX);
    size_t size = write_newest(log, count, packet, out);
    while (size > PACKET_BYTES_WANTED) {
        count = (uint32_t)(count * PACKET_BYTES_WANTED / size);
        size = write_newest(log, count, packet, out);
    }
    return size;
}
