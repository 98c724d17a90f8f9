#include "proto/messages/message_input.h"

enum { TURN_ORDER = 7 };

/* Codes `*angle` as the shorter way round from `expected`. */
static void angle_serialize(wire *w, uint16_t *angle, uint16_t expected)
{
    bool differs = *angle != expected;
    int32_t turn = differs && !wire_reading(w) ? (int16_t)(*angle - expected) : 0;
    wire_bool(w, &differs);
    if (differs)
        wire_varint(w, &turn, TURN_ORDER);
    *angle = (uint16_t)(expected + (uint32_t)turn);
}

static void input_serialize(wire *w, character_input *input, character_input before)
{
    bool pace_differs = input->throttle != before.throttle || input->buttons != before.buttons;
    wire_bool(w, &pace_differs);
    if (pace_differs) {
        wire_u8(w, &input->throttle, 0, THROTTLE_FULL);
        wire_u8(w, &input->buttons, 0, BUTTONS_ALL);
    } else {
        input->throttle = before.throttle;
        input->buttons = before.buttons;
    }
    angle_serialize(w, &input->heading, before.heading);
    /* A mouse turns both by the same amount. */
    angle_serialize(w, &input->facing, (uint16_t)(before.facing + input->heading - before.heading));
}

bool input_packet_serialize(wire *w, input_packet *packet)
{
    wire_u8(w, &packet->epoch, 0, UINT8_MAX);
    wire_u16(w, &packet->sent_ms, 0, UINT16_MAX);
    wire_u16(w, &packet->acks.newest, 0, UINT16_MAX);
    wire_bits(w, &packet->acks.earlier, 32);

    wire_bool(w, &packet->has_viewpoint);
    for (int axis = 0; packet->has_viewpoint && axis < 3; axis++) {
        int32_t *metres = &packet->viewpoint_m[axis];
        wire_varint(w, metres, 6);
        wire_require(w, *metres >= -VIEWPOINT_REACH_M && *metres <= VIEWPOINT_REACH_M);
    }

    wire_u8(w, &packet->count, 0, INPUTS_PER_PACKET_MAX);
    if (packet->count > 0) {
        wire_bits(w, &packet->first_tick, 32);
        wire_u8(w, &packet->jumps_before, 0, UINT8_MAX);
    }
    for (uint8_t i = 0; wire_ok(w) && i < packet->count; i++)
        input_serialize(w, &packet->inputs[i], i ? packet->inputs[i - 1] : (character_input){0});
    return wire_finish(w);
}
