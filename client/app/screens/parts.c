#include "client/app/screens/parts.h"

#include "client/app/commands.h"
#include "common/base/text.h"

enum { KEYCAP_HEIGHT = 22 };

#define STYLE_KEYCAP ((text_style){13, COLOUR_INK, ALIGN_CENTRE})

void panel_draw(canvas *c, rect b, rgba colour)
{
    canvas_fill(c, b, PANEL_RADIUS, colour);
    canvas_outline(c, b, PANEL_RADIUS, 1, COLOUR_EDGE);
}

dialog dialog_begin(app_state *app, const char *title, float width, float height)
{
    canvas *c = &app->canvas;
    rect frame = rect_centre(c->area, min_f(width, c->area.w - 2 * MARGIN),
                             min_f(height, c->area.h - 2 * MARGIN));
    if (app->arrived)
        canvas_fill(c, c->area, 0, COLOUR_SHADE);
    panel_draw(c, frame, COLOUR_PANEL);
    dialog d = {rect_inset(frame, PADDING, PADDING - 4)};
    rect header = rect_cut_top(&d.content, 36, MARGIN);
    d.corner = rect_cut_right(&header, 92, GAP);
    label_draw(c, header, title, STYLE_TITLE);
    return d;
}

void dialog_end(app_state *app, dialog d)
{
    if (ui_button(&app->ui, d.corner, SAY(BACK)) || ui_take(&app->ui, UI_BACK))
        app_back(app);
}

void meter_draw(canvas *c, rect b, float done, rgba colour)
{
    canvas_fill(c, b, b.h / 2, COLOUR_RAISED);
    b.w *= clamp_f(done, 0, 1);
    canvas_fill(c, b, b.h / 2, colour);
}

void progress_draw(app_state *app, rect b, float done)
{
    meter_draw(&app->canvas, b, done, COLOUR_GOLD);
    if (done >= 0)
        return;
    b.w /= 4;
    b.x += 3 * b.w * (0.5f - 0.5f * (float)cos(app->time_s * 2.5));
    canvas_fill(&app->canvas, b, b.h / 2, COLOUR_GOLD);
}

static void die_draw(canvas *c, rect b, uint8_t face)
{
    /* A bit for each place of a three by three grid. */
    static const uint16_t pips[7] = {0, 0020, 0104, 0124, 0505, 0525, 0555};
    if (face < 1 || face > 6) {
        canvas_fill(c, b, b.w * 0.2f, COLOUR_RAISED);
        return;
    }
    canvas_fill(c, (rect){b.x, b.y + b.h * 0.06f, b.w, b.h}, b.w * 0.2f, 0xb9ad98ffu);
    canvas_fill(c, b, b.w * 0.2f, COLOUR_IVORY);
    float radius = b.w * (face == 1 ? 0.21f : face == 4 ? 0.125f : 0.1f);
    /* Whole pixels apart, or small dice look crooked. */
    float apart = roundf(b.w * (face == 4 ? 0.2f : 0.25f) * c->scale) / c->scale;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            if (pips[face] >> (3 * row + column + 4) & 1)
                canvas_disc(c, b.x + b.w / 2 + column * apart, b.y + b.h / 2 + row * apart, radius,
                            face == 1 || face == 4 ? COLOUR_RED : COLOUR_INK);
}

void dice_draw(canvas *c, rect b, const uint8_t faces[DICE_COUNT])
{
    float pixel = 1 / c->scale;
    float size = 2 * pixel * floorf(min_f(b.h, b.w / (DICE_COUNT * 1.15f)) / (2 * pixel));
    float pitch = pixel * roundf(size * 1.16f / pixel);
    rect die = rect_centre(b, pitch * (DICE_COUNT - 1) + size, size);
    die = (rect){pixel * roundf(die.x / pixel), pixel * roundf(die.y / pixel), size, size};
    for (int i = 0; i < DICE_COUNT; i++, die.x += pitch)
        die_draw(c, die, faces[i]);
}

void dice_draw_sorted(canvas *c, rect b, const uint8_t faces[DICE_COUNT])
{
    static const uint8_t order[] = {4, 1, 2, 3, 5, 6};
    uint8_t sorted[DICE_COUNT] = {0};
    int count = 0;
    for (int k = 0; k < 6; k++)
        for (int i = 0; i < DICE_COUNT; i++)
            if (faces[i] == order[k])
                sorted[count++] = faces[i];
    bool straight = memcmp(sorted, order, sizeof order) == 0;
    dice_draw(c, b, straight ? (const uint8_t[]){1, 2, 3, 4, 5, 6} : sorted);
}

sentence key_for(const app_state *app, control which)
{
    const input_code *codes = app->settings.bindings.codes[which];
    int slot = app->controls.gamepad_last ? BINDING_GAMEPAD
               : codes[BINDING_KEY]       ? BINDING_KEY
                                          : BINDING_OTHER_KEY;
    return input_label(codes[slot], app->spoken);
}

sentence escape_key(const app_state *app)
{
    return input_label(app->controls.gamepad_last ? INPUT_GAMEPAD + SDL_CONTROLLER_BUTTON_START
                                                  : SDL_SCANCODE_ESCAPE,
                       app->spoken);
}

float keycap_width(canvas *c, const char *key)
{
    return max_f(label_width(c, key, STYLE_KEYCAP) + 12, KEYCAP_HEIGHT);
}

void keycap_draw(canvas *c, rect *line, const char *key)
{
    float width = keycap_width(c, key);
    rect cap = rect_centre(rect_cut_left(line, width, 3), width, KEYCAP_HEIGHT);
    canvas_fill(c, cap, 5, 0xe9e1cdffu);
    label_draw(c, cap, key, STYLE_KEYCAP);
}

rgba player_colour(const player_key *key)
{
    v3 colour = v3_scale(renderer_player_colour(key), 255);
    return (rgba)colour.x << 24 | (rgba)colour.y << 16 | (rgba)colour.z << 8 | 0xff;
}

void player_draw(canvas *c, rect b, const player_key *key, const char *name, text_style style)
{
    rect dot = rect_cut_left(&b, 10, 7);
    canvas_disc(c, dot.x + 5, dot.y + dot.h / 2, 5, player_colour(key));
    label_draw(c, b, name, style);
}

/* The Chinese names belong to the game itself, and come with it. */
const char *rank_name(const app_state *app, bobing_rank rank)
{
    static const char *const english[RANK_COUNT] = {"Golden Flower",
                                                    "Six Reds",
                                                    "Six Ones",
                                                    "Six Blacks",
                                                    "Five Reds",
                                                    "Five Alike",
                                                    "Four Reds",
                                                    "Straight",
                                                    "Three Reds",
                                                    "Four Alike",
                                                    "Two Reds",
                                                    "One Red",
                                                    "Better luck next time"};
    return app->spoken == LANGUAGE_CHINESE
               ? rank_chinese_name(rank, app->visit.picture.game->rules.ranks)
               : english[rank];
}

const char *tier_name(const app_state *app, prize_tier tier)
{
    return tier == TIER_CHAMPION ? SAY(CHAMPION) : rank_name(app, tier_rank(tier));
}

sentence prize_name(const app_state *app, prize_tier tier)
{
    const char *label = app->visit.picture.game->rules.prize_labels[tier];
    return phrase_fill(app->spoken, label[0] ? TEXT_BESIDE : TEXT_ALONE, tier_name(app, tier),
                       label);
}

const char *game_action_name(const app_state *app)
{
    action_kind action = commands_game_action(app->visit.picture.game);
    return action == ACTION_GAME_START   ? SAY(START_GAME)
           : action == ACTION_GAME_PAUSE ? SAY(PAUSE_GAME)
                                         : SAY(RESUME_GAME);
}
