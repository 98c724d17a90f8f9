#include "client/render/light/daylight.h"

#include "client/camera/camera_view.h"

/* A level that brings no lamps gets a brighter and whiter night, which shows its own colours. */
#define LAMPLESS_NIGHT_TINT ((vec3){2.65f, 2.2f, 1.6f})
/* The moon lights from higher than it is drawn, or any wall would shade a whole yard. */
#define MOONLIGHT_PITCH_DEGREES 48.0f

static const struct {
    daylight light;
    float key_yaw, key_pitch;
} skies[SKY_COUNT] = {
    [SKY_NIGHT] = {{.key = {0.16f, 0.22f, 0.35f},
                    .ambient = {0.10f, 0.13f, 0.235f, 0.5f},
                    .follower = {0.42f, 0.34f, 0.25f, 1},
                    .haze = {0.030f, 0.046f, 0.105f, 260},
                    .zenith = {0.004f, 0.008f, 0.034f, 1},
                    .horizon = {0.045f, 0.066f, 0.15f},
                    .cloud = {0.05f, 0.066f, 0.125f},
                    .glare = {0.5f, 0.46f, 0.42f}},
                   MOON_YAW_DEGREES,
                   MOONLIGHT_PITCH_DEGREES},
    /* The full moon rises as the sun sets, so they are opposite. */
    [SKY_DUSK] = {{.key = {0.72f, 0.4f, 0.2f},
                   .ambient = {0.36f, 0.33f, 0.43f, 0.7f},
                   .follower = {0.2f, 0.16f, 0.12f, 0.75f},
                   .haze = {0.26f, 0.16f, 0.19f, 520},
                   .zenith = {0.035f, 0.06f, 0.2f, 0.2f},
                   .horizon = {0.62f, 0.27f, 0.17f},
                   .cloud = {0.5f, 0.23f, 0.22f},
                   .glare = {0.4f, 0.33f, 0.25f}},
                  MOON_YAW_DEGREES - 160,
                  24},
    [SKY_DAY] = {{.key = {0.62f, 0.56f, 0.45f},
                  .ambient = {0.6f, 0.63f, 0.69f, 0.78f},
                  .follower = {0.06f, 0.05f, 0.04f, 0.3f},
                  .haze = {0.42f, 0.56f, 0.74f, 1400},
                  .zenith = {0.07f, 0.22f, 0.62f, 0},
                  .horizon = {0.58f, 0.72f, 0.88f},
                  .cloud = {1.1f, 1.1f, 1.1f},
                  .glare = {0.9f, 0.8f, 0.55f}},
                 MOON_YAW_DEGREES - 130,
                 55},
};

static v3 direction_at(float yaw_degrees, float pitch_degrees)
{
    return camera_view_at((v3){0}, yaw_degrees, pitch_degrees, 0).forward;
}

daylight daylight_for(sky_kind kind, const level *place)
{
    daylight light = skies[kind].light;
    v3 toward = direction_at(skies[kind].key_yaw, skies[kind].key_pitch);
    if (kind == SKY_DAY && place && place->has_sun) {
        toward = place->sun.toward;
        glm_vec3_mul(light.key, VEC3(v3_from(place->sun.colour)), light.key);
    }
    if (kind == SKY_NIGHT && (!place || place->light_count == 0)) {
        glm_vec3_mul(light.key, LAMPLESS_NIGHT_TINT, light.key);
        glm_vec3_mul(light.ambient, LAMPLESS_NIGHT_TINT, light.ambient);
    }
    glm_vec4(VEC3(toward), 0, light.toward_key);
    if (kind == SKY_DAY)
        glm_vec4(VEC3(toward), 1, light.toward_disc);
    else
        glm_vec4(VEC3(direction_at(MOON_YAW_DEGREES, MOON_PITCH_DEGREES)), 0, light.toward_disc);
    return light;
}
