/* The light and the colours of the sky at night, at dusk and by day. The key light is the moon's or
 * the sun's: the one that casts shadows. */
#pragma once

#include "client/render/gpu/program.h"
#include "common/level/level.h"
#include "common/model/evening.h"

#define MOON_YAW_DEGREES 139.5f
#define MOON_PITCH_DEGREES 12.0f

/* By day a level's own sun is used. `place` may be NULL. */
daylight daylight_for(sky_kind kind, const level *place);
