/* The two cards at the left. Neither takes any input, so play goes on under them. */
#include "client/app/screens/hud/hud_parts.h"

#include "common/base/memory.h"

#include <inttypes.h>

enum { CARD_ROW = 26, STAT_ROW = 20, KEYS_MAX = 4, STATS_MAX = 9 };

typedef struct {
    phrase label;
    unsigned roles;
    int count;
    control controls[KEYS_MAX]; /* none for looking around */
} card_line;

#define ANYONE (AS_PLAYER | AS_SPECTATOR | AS_REPLAY)
#define MOVEMENT                                                   \
    4,                                                             \
    {                                                              \
        CONTROL_FORWARD, CONTROL_LEFT, CONTROL_BACK, CONTROL_RIGHT \
    }
#define PLAIN(id, roles)         \
    TEXT_CONTROL_##id, roles, 1, \
    {                            \
        CONTROL_##id             \
    }

static const card_line card_lines[] = {
    {TEXT_WALK, AS_PLAYER, MOVEMENT},
    {PLAIN(PAUSE, AS_REPLAY)},
    {TEXT_PAIR_SEEK, AS_REPLAY, 2, {CONTROL_SEEK_BACK, CONTROL_SEEK_ON}},
    {TEXT_PAIR_STEP, AS_REPLAY, 2, {CONTROL_STEP_BACK, CONTROL_STEP_ON}},
    {TEXT_PAIR_THROWS, AS_REPLAY, 2, {CONTROL_PREVIOUS_THROW, CONTROL_NEXT_THROW}},
    {TEXT_PAIR_SPEED, AS_REPLAY, 2, {CONTROL_SLOWER, CONTROL_FASTER}},
    {TEXT_LOOK, ANYONE},
    {PLAIN(JUMP, AS_PLAYER)},
    {PLAIN(RUN, AS_PLAYER)},
    {PLAIN(NEXT_PLAYER, AS_SPECTATOR | AS_REPLAY)},
    {PLAIN(FREE_CAMERA, AS_SPECTATOR | AS_REPLAY)},
    {TEXT_FLY, AS_SPECTATOR, MOVEMENT},
    {TEXT_PAIR_FLY, AS_SPECTATOR, 2, {CONTROL_FLY_DOWN, CONTROL_FLY_UP}},
    {PLAIN(SWITCH_PERSON, AS_PLAYER)},
    {PLAIN(NEXT_CAMERA, ANYONE)},
    {PLAIN(CHAT, AS_PLAYER | AS_SPECTATOR)},
    {TEXT_CHEERS, AS_PLAYER, 1, {CONTROL_CHEERS}},
    {PLAIN(PLAYERS, AS_PLAYER | AS_SPECTATOR)},
    {TEXT_MENU, ANYONE},
    {TEXT_HIDE_CARD, ANYONE, 1, {CONTROL_HELP}},
};

sentence key_for(const screen_data *data, control which)
{
    const input_code *codes = data->settings->bindings.codes[which];
    int slot = data->gamepad        ? BINDING_GAMEPAD
               : codes[BINDING_KEY] ? BINDING_KEY
                                    : BINDING_OTHER_KEY;
    return input_label(codes[slot], data->spoken);
}

sentence escape_key(const screen_data *data)
{
    return input_label(data->gamepad ? INPUT_GAMEPAD + SDL_CONTROLLER_BUTTON_START
                                     : SDL_SCANCODE_ESCAPE,
                       data->spoken);
}

static phrase looking_device(const screen_data *data)
{
    if (data->gamepad)
        return TEXT_KEY_RIGHT_STICK;
    uint32_t mode = data->settings->camera.look_mode;
    return mode == LOOK_LEFT_HELD    ? TEXT_KEY_MOUSE_LEFT
           : mode == LOOK_RIGHT_HELD ? TEXT_KEY_MOUSE_RIGHT
           : data->role == AS_REPLAY ? TEXT_KEY_DRAG
                                     : TEXT_KEY_MOUSE;
}

static int list_keys(const screen_data *data, const card_line *line, sentence keys[KEYS_MAX])
{
    if (line->label == TEXT_MENU)
        keys[0] = escape_key(data);
    else if (line->label == TEXT_LOOK)
        keys[0] = phrase_fill(data->spoken, looking_device(data));
    else if (line->count == KEYS_MAX && data->gamepad)
        keys[0] = phrase_fill(data->spoken, TEXT_KEY_LEFT_STICK);
    else
        keys[0].text[0] = '\0';
    if (keys[0].text[0])
        return 1;
    int count = 0;
    for (int i = 0; i < line->count; i++) {
        keys[count] = key_for(data, line->controls[i]);
        count += keys[count].text[0] != '\0';
    }
    return count;
}

void controls_card_draw(canvas *c, const screen_data *data, rect *space)
{
    const card_line *shown[COUNT_OF(card_lines)];
    sentence keys[KEYS_MAX];
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(card_lines); i++)
        if (card_lines[i].roles & data->role && list_keys(data, &card_lines[i], keys) > 0)
            shown[count++] = &card_lines[i];

    rect card = rect_cut_top(space, count * CARD_ROW + 20, GAP);
    frame_draw(c, card, COLOUR_GLASS);
    rect inside = rect_inset(card, 12, 10);
    for (int i = 0; i < count; i++) {
        rect row = rect_cut_top(&inside, CARD_ROW, 0);
        for (int k = list_keys(data, shown[i], keys); k-- > 0;) {
            rect cap = rect_cut_right(&row, keycap_width(c, keys[k].text), 3);
            keycap_draw(c, &cap, keys[k].text);
        }
        label_draw(c, row, phrase_text(data->spoken, shown[i]->label), STYLE_SMALL);
    }
}

typedef struct {
    phrase label;
    char value[48];
} statistic;

PRINTF_LIKE(2, 3) static statistic measured(phrase label, const char *format, ...)
{
    statistic stat = {label};
    va_list values;
    va_start(values, format);
    vsnprintf(stat.value, sizeof stat.value, format, values);
    va_end(values);
    return stat;
}

static int list_statistics(const screen_data *data, statistic stats[STATS_MAX])
{
    int count = 0;
    const statistics *now = &data->statistics;
    v3 at = now->position;
    session_stats link = now->link;
    stats[count++] = measured(TEXT_NET_FRAME, "%.1f ms · %.0f fps", now->frame_s * 1000,
                              1 / max_f(now->frame_s, 1e-4f));
    stats[count++] = measured(TEXT_NET_TRIANGLES, "%u", now->triangles);
    stats[count++] = measured(TEXT_NET_POSITION, "%.1f  %.1f  %.1f", at.x, at.y, at.z);
    if (!now->live)
        return count;
    stats[count++] = measured(TEXT_NET_PING, "%.0f ms", link.round_trip_s * 1000);
    stats[count++] = measured(TEXT_NET_LOSS, "%.1f%%", link.loss * 100);
    stats[count++] = measured(TEXT_NET_DOWN, "%.1f kbit/s", link.down_bit_s / 1000);
    stats[count++] = measured(TEXT_NET_UP, "%.1f kbit/s", link.up_bit_s / 1000);
    stats[count++] = measured(TEXT_NET_DELAY, "%.0f ms", link.delay_s * 1000);
    stats[count++] = measured(TEXT_NET_CORRECTIONS, "%" PRIu64, link.corrections);
    return count;
}

void statistics_draw(canvas *c, const screen_data *data, rect *space)
{
    statistic stats[STATS_MAX];
    int count = list_statistics(data, stats);
    rect card = rect_cut_top(space, count * STAT_ROW + 20, GAP);
    frame_draw(c, card, COLOUR_GLASS);
    rect inside = rect_inset(card, 14, 10);
    for (int i = 0; i < count; i++) {
        rect row = rect_cut_top(&inside, STAT_ROW, 0);
        label_draw(c, row, phrase_text(data->spoken, stats[i].label), STYLE_NOTE);
        label_draw(c, row, stats[i].value, aligned(STYLE_SMALL, ALIGN_RIGHT));
    }
}
