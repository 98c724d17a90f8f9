#include "client/camera/camera_settings.h"

#include "common/math/scalar.h"

const char *const camera_style_names[] = {"first", "third", "combat", "top", NULL};
static const char *const look_mode_names[] = {"captured", "left_button", "right_button", NULL};

#define NUMBER(key, field, ...) \
    key, CAMERA_SETTING_NUMBER, offsetof(camera_settings, field), __VA_ARGS__
#define FLAG(field) #field, CAMERA_SETTING_FLAG, offsetof(camera_settings, field)
#define CHOICE(field, names) \
#field, CAMERA_SETTING_CHOICE, offsetof(camera_settings, field), .choices = (names)

const camera_setting camera_setting_table[] = {
    {CHOICE(start_style, camera_style_names)},
    {CHOICE(look_mode, look_mode_names)},
    {NUMBER("sensitivity_x", sensitivity_x, 0.05f, 10, 0.05f)},
    {NUMBER("sensitivity_y", sensitivity_y, 0.05f, 10, 0.05f)},
    {FLAG(invert_y)},
    {NUMBER("first_pitch_min", first_pitch_min_degrees, -89, 0, 1)},
    {NUMBER("first_pitch_max", first_pitch_max_degrees, 0, 89, 1)},
    {NUMBER("orbit_pitch_min", orbit_pitch_min_degrees, -89, 0, 1)},
    {NUMBER("orbit_pitch_max", orbit_pitch_max_degrees, 0, 89, 1)},
    {NUMBER("rotation_lag", rotation_lag_s, 0, 1, 0.02f)},
    {NUMBER("fov", fov_degrees, 30, 110, 1)},
    {NUMBER("pivot_height", pivot_height_m, 0.3f, 3, 0.05f)},
    {NUMBER("distance", distance_m, 0.5f, 30, 0.25f)},
    {NUMBER("distance_min", distance_min_m, 0.5f, 30, 0.25f)},
    {NUMBER("distance_max", distance_max_m, 0.5f, 30, 0.25f)},
    {NUMBER("first_distance", first_distance_m, 0, 2, 0.05f)},
    {NUMBER("wheel_sensitivity", wheel_sensitivity, 0, 5, 0.1f)},
    {FLAG(invert_wheel)},
    {FLAG(align_with_avatar)},
    {NUMBER("horizontal_offset", horizontal_offset_m, -2, 2, 0.05f)},
    {NUMBER("shoulder_offset", shoulder_offset_m, -2, 2, 0.05f)},
    {FLAG(look_turns_avatar)},
    {NUMBER("turn_rate", turn_rate_dps, 90, 3600, 30)},
    {FLAG(bowl_close_up)},
    {0},
};

camera_settings camera_settings_default(void)
{
    return (camera_settings){
        .start_style = CAMERA_THIRD,
        .look_mode = LOOK_CAPTURED,
        .sensitivity_x = 1,
        .sensitivity_y = 1,
        .first_pitch_min_degrees = -60,
        .first_pitch_max_degrees = 60,
        .orbit_pitch_min_degrees = -80,
        .orbit_pitch_max_degrees = 50,
        .fov_degrees = 62,
        .pivot_height_m = 1.8f,
        .distance_m = 4.25f,
        .distance_min_m = 1.5f,
        .distance_max_m = 10,
        .wheel_sensitivity = 1,
        .shoulder_offset_m = 0.75f,
        .look_turns_avatar = true,
        .turn_rate_dps = 720,
        .bowl_close_up = true,
    };
}

static void repair_field(const camera_setting *setting, void *field)
{
    if (setting->kind == CAMERA_SETTING_NUMBER) {
        float *number = field;
        *number = clamp_f(*number, setting->min, setting->max);
    } else if (setting->kind == CAMERA_SETTING_CHOICE) {
        uint32_t *choice = field, count = 0;
        while (setting->choices[count])
            count++;
        *choice = *choice < count ? *choice : 0;
    }
}

void camera_settings_repair(camera_settings *settings)
{
    for (const camera_setting *setting = camera_setting_table; setting->key; setting++)
        repair_field(setting, (char *)settings + setting->offset);
    settings->distance_min_m = min_f(settings->distance_min_m, settings->distance_max_m);
    settings->distance_m =
        clamp_f(settings->distance_m, settings->distance_min_m, settings->distance_max_m);
}
