#include "server/room/input/input_table.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

struct input_table {
    const world *world;
    uint32_t slots_max, steered_end; /* no slot from there on has been steered */
    input_buffer *buffers;           /* by peer */
    input_buffer **steering;         /* by slot; NULL where nobody steers */
    character_input *inputs;         /* by slot */
    uint64_t late_count;
};

input_table *input_table_create(const world *w, uint32_t peer_capacity)
{
    uint32_t slots_max = world_settings(w)->players_max;
    input_table *self = memory_zeroed(1, sizeof *self);
    self->world = w;
    self->slots_max = slots_max;
    self->buffers = memory_zeroed(peer_capacity, sizeof *self->buffers);
    self->steering = memory_zeroed(slots_max, sizeof(input_buffer *));
    self->inputs = memory_zeroed(slots_max, sizeof *self->inputs);
    return self;
}

void input_table_destroy(input_table *self)
{
    free(self->buffers);
    free(self->steering);
    free(self->inputs);
    free(self);
}

static uint16_t facing_of(const input_table *self, uint32_t slot)
{
    world_player player;
    bool placed =
        slot < world_slot_count(self->world) && world_get_player(self->world, slot, &player);
    return placed ? character_facing(player.character) : 0;
}

void input_table_start(input_table *self, peer_id peer, uint16_t slot)
{
    assert(slot == SLOT_NONE || slot < self->slots_max);
    input_buffer_reset(&self->buffers[peer], facing_of(self, slot));
    if (slot == SLOT_NONE)
        return;
    self->steering[slot] = &self->buffers[peer];
    self->steered_end = MAX(self->steered_end, slot + 1u);
}

void input_table_stop(input_table *self, uint16_t slot)
{
    assert(slot < self->slots_max);
    self->steering[slot] = NULL;
}

void input_table_receive(input_table *self, peer_id peer, const input_packet *packet)
{
    input_buffer_receive(&self->buffers[peer], packet, world_tick(self->world) + 1);
}

void input_table_fill(input_table *self, frame *next)
{
    uint32_t tick = world_tick(self->world) + 1;
    next->inputs = self->inputs;
    next->input_count = 0;
    uint32_t slot_count = MAX(world_slot_count(self->world), self->steered_end);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        input_buffer *buffer = self->steering[slot];
        if (buffer) {
            self->late_count += input_buffer_starved(buffer, tick);
            self->inputs[slot] = input_buffer_take(buffer, tick);
        } else {
            /* A guest stands as the world has placed them. */
            self->inputs[slot] = (character_input){.facing = facing_of(self, slot)};
        }
        if (buffer || self->inputs[slot].facing != 0)
            next->input_count = slot + 1;
    }
}

const input_buffer *input_table_buffer(const input_table *self, peer_id peer)
{
    return &self->buffers[peer];
}

uint64_t input_table_late_count(const input_table *self)
{
    return self->late_count;
}
