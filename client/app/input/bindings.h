/* What can be asked for, and by which keys and buttons. Keys are bound by position. */
#pragma once

#include "client/present/phrases.h"

#include <SDL.h>

typedef enum {
    CONTROL_FORWARD,
    CONTROL_BACK,
    CONTROL_LEFT,
    CONTROL_RIGHT,
    CONTROL_RUN,
    CONTROL_JUMP,
    CONTROL_SIT,
    CONTROL_THROW,
    CONTROL_GAME,
    CONTROL_PUT_BACK,
    CONTROL_CHAT,
    CONTROL_CHEERS,
    CONTROL_SWITCH_PERSON,
    CONTROL_NEXT_CAMERA,
    CONTROL_FIRST_PERSON, /* these four are in the order of camera_style */
    CONTROL_THIRD_PERSON,
    CONTROL_COMBAT,
    CONTROL_TOP_DOWN,
    CONTROL_LOCK_ON,
    CONTROL_ZOOM_IN,
    CONTROL_ZOOM_OUT,
    CONTROL_PLAYERS,
    CONTROL_RULES,
    CONTROL_TABLES,
    CONTROL_RESULTS,
    CONTROL_INVITE,
    CONTROL_CONSOLE,
    CONTROL_PROJECTOR,
    CONTROL_SCREENSHOT,
    CONTROL_HELP,
    CONTROL_MUTE,
    CONTROL_NETWORK,
    CONTROL_COLLISION,
    CONTROL_FULLSCREEN,
    CONTROL_NEXT_PLAYER,
    CONTROL_FREE_CAMERA,
    CONTROL_FLY_UP,
    CONTROL_FLY_DOWN,
    CONTROL_PAUSE,
    CONTROL_SEEK_BACK, /* from here on, a held key repeats */
    CONTROL_SEEK_ON,
    CONTROL_STEP_BACK,
    CONTROL_STEP_ON,
    CONTROL_PREVIOUS_THROW,
    CONTROL_NEXT_THROW,
    CONTROL_SLOWER,
    CONTROL_FASTER,
    CONTROL_COUNT,
} control;

/* One key may serve two controls that share no role. */
typedef enum { AS_PLAYER = 1, AS_SPECTATOR = 2, AS_REPLAY = 4 } control_role;

/* Every key and button has one number: a scancode, or one of these. */
typedef uint16_t input_code;
enum {
    INPUT_NONE = SDL_SCANCODE_UNKNOWN,
    INPUT_MOUSE = SDL_NUM_SCANCODES, /* plus SDL's button number, from 1 to 5 */
    INPUT_GAMEPAD = INPUT_MOUSE + 6, /* plus an SDL_GameControllerButton */
    INPUT_LEFT_TRIGGER = INPUT_GAMEPAD + SDL_CONTROLLER_BUTTON_MAX,
    INPUT_RIGHT_TRIGGER,
    INPUT_CODES,
};

enum { BINDING_KEY, BINDING_OTHER_KEY, BINDING_GAMEPAD, BINDING_SLOTS };

typedef struct {
    input_code codes[CONTROL_COUNT][BINDING_SLOTS];
} bindings;

typedef struct {
    const char *key; /* in the config file */
    phrase label;
    unsigned roles;
    input_code defaults[BINDING_SLOTS];
} control_info;

extern const control_info control_table[CONTROL_COUNT];

bindings bindings_default(void);
/* Also takes the code from any control that it would clash with. */
void bindings_set(bindings *all, control which, int slot, input_code code);
/* CONTROL_COUNT when the code does nothing in that role. */
control bindings_find(const bindings *all, input_code code, control_role role);

/* The config file's names. A key's is what a US keyboard prints in that position. */
const char *input_name(input_code code);
/* INPUT_NONE for a name that is unknown, or not of that kind of device. */
input_code input_from_name(const char *name, bool gamepad);
/* What is printed on it, in the keyboard layout now in use. */
sentence input_label(input_code code, language spoken);
