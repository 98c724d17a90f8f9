/* What one player asks for on one tick. It is quantized before either side steps, and in polar
 * form, so that no value asks for more than full speed. */
#pragma once

#include "common/math/trig.h"

enum { THROTTLE_FULL = 200 };
enum { BUTTON_RUN = 1, BUTTON_JUMP = 2, BUTTONS_ALL = 3 };

typedef struct {
    uint16_t heading; /* of travel, in the world; see trig.h */
    uint16_t facing;  /* of the avatar */
    uint8_t throttle; /* the step reads more than THROTTLE_FULL as full */
    uint8_t buttons;  /* BUTTON_JUMP is a press: set on one tick only */
} character_input;

/* Sets heading and throttle from a world-space direction, where length 1 or more is full speed. */
static inline void character_input_move(character_input *input, float x, float z)
{
    input->throttle = (uint8_t)round_to_int(min_f(sqrtf(x * x + z * z), 1.0f) * THROTTLE_FULL);
    input->heading = input->throttle > 0 ? heading_toward(x, z) : 0;
}
