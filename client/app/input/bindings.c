#include "client/app/input/bindings.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) (INPUT_GAMEPAD + SDL_CONTROLLER_BUTTON_##name)
#define NAMED(id, label, key, roles, ...) [CONTROL_##id] = {key, TEXT_##label, roles, {__VA_ARGS__}}
#define ROW(id, ...) NAMED(id, CONTROL_##id, __VA_ARGS__)

enum {
    LIVE = AS_PLAYER | AS_SPECTATOR,
    WATCHING = AS_SPECTATOR | AS_REPLAY,
    ALWAYS = LIVE | AS_REPLAY,
};

const control_info control_table[CONTROL_COUNT] = {
    ROW(FORWARD, "forward", ALWAYS, KEY(W), KEY(UP)),
    ROW(BACK, "back", ALWAYS, KEY(S), KEY(DOWN)),
    ROW(LEFT, "left", ALWAYS, KEY(A), KEY(LEFT)),
    ROW(RIGHT, "right", ALWAYS, KEY(D), KEY(RIGHT)),
    ROW(RUN, "run", ALWAYS, KEY(LSHIFT), KEY(RSHIFT), PAD(LEFTSTICK)),
    ROW(JUMP, "jump", AS_PLAYER, KEY(SPACE), 0, PAD(A)),
    ROW(SIT, "sit", AS_PLAYER, KEY(E), 0, PAD(X)),
    ROW(THROW, "throw", AS_PLAYER, KEY(F), 0, INPUT_RIGHT_TRIGGER),
    ROW(GAME, "game", AS_PLAYER, KEY(G), 0, PAD(DPAD_DOWN)),
    ROW(PUT_BACK, "put_back", AS_PLAYER, KEY(F8)),
    ROW(CHAT, "chat", LIVE, KEY(RETURN), KEY(T), PAD(DPAD_RIGHT)),
    NAMED(CHEERS, CHEERS, "cheers", AS_PLAYER, KEY(X), 0, PAD(DPAD_UP)),
    ROW(SWITCH_PERSON, "switch_person", ALWAYS, KEY(V), 0, PAD(RIGHTSTICK)),
    ROW(NEXT_CAMERA, "next_camera", ALWAYS, KEY(C), 0, PAD(Y)),
    ROW(FIRST_PERSON, "first_person", ALWAYS, KEY(1)),
    ROW(THIRD_PERSON, "third_person", ALWAYS, KEY(2)),
    ROW(COMBAT, "combat", ALWAYS, KEY(3)),
    ROW(TOP_DOWN, "top_down", ALWAYS, KEY(4)),
    ROW(LOCK_ON, "lock_on", AS_PLAYER, KEY(Q), INPUT_MOUSE + SDL_BUTTON_MIDDLE, INPUT_LEFT_TRIGGER),
    ROW(ZOOM_IN, "zoom_in", LIVE, KEY(EQUALS), 0, PAD(RIGHTSHOULDER)),
    ROW(ZOOM_OUT, "zoom_out", LIVE, KEY(MINUS), 0, PAD(LEFTSHOULDER)),
    ROW(PLAYERS, "players", ALWAYS, KEY(TAB), 0, PAD(BACK)),
    ROW(RULES, "rules", ALWAYS, KEY(R)),
    NAMED(TABLES, TABLES, "tables", ALWAYS, KEY(B)),
    NAMED(RESULTS, RESULTS, "results", ALWAYS, KEY(Y)),
    NAMED(INVITE, MENU_INVITE, "invite", LIVE, KEY(I)),
    NAMED(CONSOLE, CONSOLE, "console", LIVE, KEY(F2)),
    NAMED(PROJECTOR, PROJECTOR, "projector", ALWAYS, KEY(P)),
    NAMED(SCREENSHOT, SCREENSHOT, "screenshot", ALWAYS, KEY(F12)),
    ROW(HELP, "help", ALWAYS, KEY(F1), KEY(H)),
    ROW(MUTE, "mute", ALWAYS, KEY(M)),
    ROW(NETWORK, "network", ALWAYS, KEY(F3)),
    ROW(COLLISION, "collision", ALWAYS, KEY(F4)),
    ROW(FULLSCREEN, "fullscreen", ALWAYS, KEY(F11)),
    ROW(NEXT_PLAYER, "next_player", WATCHING, KEY(N), 0, PAD(X)),
    ROW(FREE_CAMERA, "free_camera", WATCHING, KEY(F), KEY(5), PAD(B)),
    ROW(FLY_UP, "fly_up", WATCHING, KEY(E), 0, INPUT_RIGHT_TRIGGER),
    ROW(FLY_DOWN, "fly_down", WATCHING, KEY(Q), 0, INPUT_LEFT_TRIGGER),
    ROW(PAUSE, "pause", AS_REPLAY, KEY(SPACE), KEY(K), PAD(A)),
    ROW(SEEK_BACK, "seek_back", AS_REPLAY, KEY(J), 0, PAD(DPAD_LEFT)),
    ROW(SEEK_ON, "seek_on", AS_REPLAY, KEY(L), 0, PAD(DPAD_RIGHT)),
    ROW(STEP_BACK, "step_back", AS_REPLAY, KEY(COMMA)),
    ROW(STEP_ON, "step_on", AS_REPLAY, KEY(PERIOD)),
    ROW(PREVIOUS_THROW, "previous_throw", AS_REPLAY, KEY(LEFTBRACKET), KEY(PAGEUP),
        PAD(LEFTSHOULDER)),
    ROW(NEXT_THROW, "next_throw", AS_REPLAY, KEY(RIGHTBRACKET), KEY(PAGEDOWN), PAD(RIGHTSHOULDER)),
    ROW(SLOWER, "slower", AS_REPLAY, KEY(MINUS), 0, PAD(DPAD_DOWN)),
    ROW(FASTER, "faster", AS_REPLAY, KEY(EQUALS), 0, PAD(DPAD_UP)),
};

/* Other inputs are labelled as they are named. */
static const struct {
    input_code code;
    const char *text;
} short_labels[] = {
    {KEY(RETURN), "Enter"},
    {KEY(ESCAPE), "Esc"},
    {KEY(LSHIFT), "Shift"},
    {KEY(UP), "↑"},
    {KEY(DOWN), "↓"},
    {KEY(LEFT), "←"},
    {KEY(RIGHT), "→"},
    {PAD(DPAD_UP), "↑"},
    {PAD(DPAD_DOWN), "↓"},
    {PAD(DPAD_LEFT), "←"},
    {PAD(DPAD_RIGHT), "→"},
    {PAD(LEFTSTICK), "L3"},
    {PAD(RIGHTSTICK), "R3"},
    {PAD(LEFTSHOULDER), "LB"},
    {PAD(RIGHTSHOULDER), "RB"},
    {INPUT_LEFT_TRIGGER, "LT"},
    {INPUT_RIGHT_TRIGGER, "RT"},
};

bindings bindings_default(void)
{
    bindings all;
    for (int i = 0; i < CONTROL_COUNT; i++)
        memcpy(all.codes[i], control_table[i].defaults, sizeof all.codes[i]);
    return all;
}

void bindings_set(bindings *all, control which, int slot, input_code code)
{
    for (int i = 0; i < CONTROL_COUNT; i++)
        for (int k = 0; k < BINDING_SLOTS; k++)
            if (all->codes[i][k] == code && control_table[i].roles & control_table[which].roles)
                all->codes[i][k] = INPUT_NONE;
    all->codes[which][slot] = code;
}

control bindings_find(const bindings *all, input_code code, control_role role)
{
    for (int i = 0; code != INPUT_NONE && i < CONTROL_COUNT; i++)
        for (int k = 0; k < BINDING_SLOTS; k++)
            if (all->codes[i][k] == code && control_table[i].roles & role)
                return (control)i;
    return CONTROL_COUNT;
}

const char *input_name(input_code code)
{
    static const char *const mouse[] = {"",        "Mouse Left", "Mouse Middle", "Mouse Right",
                                        "Mouse 4", "Mouse 5"};
    /* SDL names these three as it does other keys, and a name has to lead back to its key. */
    if (code == KEY(NONUSBACKSLASH) || code == KEY(NONUSHASH) || code == KEY(RETURN2))
        return code == KEY(NONUSBACKSLASH) ? "Non-US \\"
               : code == KEY(NONUSHASH)    ? "#"
                                           : "Return 2";
    if (code < INPUT_MOUSE)
        return SDL_GetScancodeName(code);
    if (code < INPUT_GAMEPAD)
        return mouse[code - INPUT_MOUSE];
    if (code < INPUT_LEFT_TRIGGER)
        return SDL_GameControllerGetStringForButton(code - INPUT_GAMEPAD);
    return code == INPUT_LEFT_TRIGGER ? "lefttrigger" : "righttrigger";
}

input_code input_from_name(const char *name, bool gamepad)
{
    int first = gamepad ? INPUT_GAMEPAD : 0, end = gamepad ? INPUT_CODES : INPUT_GAMEPAD;
    for (int code = first; name[0] && code < end; code++)
        if (text_equal_nocase(name, input_name((input_code)code)))
            return (input_code)code;
    for (size_t i = 0; i < COUNT_OF(short_labels); i++)
        if ((short_labels[i].code >= INPUT_GAMEPAD) == gamepad &&
            text_equal_nocase(name, short_labels[i].text))
            return short_labels[i].code;
    return INPUT_NONE;
}

/* Keys are printed in capitals, but SDL raises only ASCII. These are Latin, Greek and Cyrillic. */
static uint32_t capital(uint32_t letter)
{
    if (letter >= 0x450 && letter <= 0x45f)
        return letter - 0x50;
    bool small = (letter >= 'a' && letter <= 'z') ||
                 (letter >= 0xe0 && letter <= 0xfe && letter != 0xf7) ||
                 (letter >= 0x3b1 && letter <= 0x3c9 && letter != 0x3c2) ||
                 (letter >= 0x430 && letter <= 0x44f);
    return small ? letter - 0x20 : letter;
}

sentence input_label(input_code code, language spoken)
{
    if (code == KEY(SPACE))
        return phrase_fill(spoken, TEXT_KEY_SPACE);
    if (code > INPUT_MOUSE && code <= INPUT_MOUSE + SDL_BUTTON_RIGHT)
        return phrase_fill(spoken, TEXT_KEY_MOUSE_LEFT + code - INPUT_MOUSE - SDL_BUTTON_LEFT);

    const char *text = code < INPUT_MOUSE ? SDL_GetKeyName(SDL_GetKeyFromScancode(code)) : "";
    for (size_t i = 0; i < COUNT_OF(short_labels); i++)
        if (short_labels[i].code == code)
            text = short_labels[i].text;
    if (!text[0])
        text = input_name(code);
    sentence label = {{0}};
    if (text[0]) {
        size_t rest = 0;
        size_t size = utf8_encode(label.text, capital(utf8_next(text, strlen(text), &rest)));
        text_copy(label.text + size, sizeof label.text - size, text + rest);
    }
    return label;
}
