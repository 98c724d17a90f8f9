/* What a player can choose about the camera. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { CAMERA_FIRST, CAMERA_THIRD, CAMERA_COMBAT, CAMERA_TOP, CAMERA_STYLES } camera_style;
typedef enum { LOOK_CAPTURED, LOOK_LEFT_HELD, LOOK_RIGHT_HELD } camera_look_mode;

/* Lengths suit an avatar 1.8 m tall, and scale with the room's. Pitch is positive upward. */
typedef struct {
    uint32_t start_style;
    uint32_t look_mode; /* the caller applies this one, when it decides whether to pass on motion */
    float sensitivity_x, sensitivity_y; /* 1 is CAMERA_DEGREES_PER_COUNT */
    bool invert_y;
    float first_pitch_min_degrees, first_pitch_max_degrees;
    float orbit_pitch_min_degrees, orbit_pitch_max_degrees;
    float rotation_lag_s; /* the time to turn 99% of the way */
    float fov_degrees;    /* vertical */
    float pivot_height_m;
    float distance_m, distance_min_m, distance_max_m;
    float first_distance_m; /* behind the eyes */
    float wheel_sensitivity;
    bool invert_wheel;
    bool align_with_avatar;    /* the orbit styles swing round behind the avatar */
    float horizontal_offset_m; /* to the right, in third person */
    float shoulder_offset_m;   /* the same in combat */
    bool look_turns_avatar;    /* in first person */
    float turn_rate_dps;
    bool bowl_close_up;
} camera_settings;

typedef enum {
    CAMERA_SETTING_NUMBER,
    CAMERA_SETTING_FLAG,
    CAMERA_SETTING_CHOICE
} camera_setting_kind;

/* Describes one field, for config files and menus. */
typedef struct {
    const char *key;
    camera_setting_kind kind; /* a float, a bool or a uint32_t */
    size_t offset;            /* in camera_settings */
    float min, max, step;
    const char *const *choices; /* NULL-terminated */
} camera_setting;

extern const camera_setting camera_setting_table[]; /* ends with an entry that has no key */
extern const char *const camera_style_names[];      /* NULL-terminated */

camera_settings camera_settings_default(void);
/* Brings each value into its range, and each minimum to no more than its maximum. */
void camera_settings_repair(camera_settings *settings);
