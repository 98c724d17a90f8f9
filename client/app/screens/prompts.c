/* Along the bottom: what the player can do now, and the strength of a throw being held. */
#include "client/app/screens/parts.h"

#include "client/app/commands.h"

enum { PROMPTS_MAX = 4, WIND_UP_WIDTH = 400 };

typedef struct {
    control which;
    const char *label;
} prompt;

static int list_prompts(const app_state *app, prompt prompts[PROMPTS_MAX])
{
    const visit *v = &app->visit;
    bool seated = visit_seat_of(v, v->picture.self) != SEAT_NONE;
    bool near = visit_at_bowl(v, v->picture.self), rolling = v->picture.game->rolling;
    bool between_games = commands_game_action(v->picture.game) == ACTION_GAME_START;
    int count = 0;
    if (visit_is_own_turn(v) && !rolling)
        prompts[count++] = (prompt){CONTROL_THROW, SAY(THROW)};
    if (near && !seated)
        prompts[count++] = (prompt){CONTROL_SIT, SAY(SIT)};
    if (seated)
        prompts[count++] = (prompt){CONTROL_GAME, game_action_name(app)};
    if (near && between_games)
        prompts[count++] = (prompt){CONTROL_THROW, SAY(THROW_FOR_FUN)};
    if (seated && !visit_is_own_turn(v))
        prompts[count++] = (prompt){CONTROL_SIT, SAY(STAND)};
    if (near && !seated)
        prompts[count++] = (prompt){CONTROL_RULES, SAY(CONTROL_RULES)};
    return count;
}

static void wind_up_draw(app_state *app, rect line)
{
    rect card = rect_centre(line, WIND_UP_WIDTH, line.h);
    panel_draw(&app->canvas, card, COLOUR_PANEL);
    rect inside = rect_inset(card, 18, 0);
    rect_cut_left(&inside, label_draw(&app->canvas, inside, SAY(RELEASE), STYLE_BODY), 14);
    float strength = commands_throw_strength(app);
    meter_draw(&app->canvas, rect_centre(inside, inside.w, 12), strength,
               strength > 0.85f ? COLOUR_ALERT : COLOUR_GOLD);
}

void prompts_draw(app_state *app, rect *space)
{
    canvas *c = &app->canvas;
    if (visit_role(&app->visit) != AS_PLAYER)
        return;
    rect line = rect_cut_bottom(space, 44, GAP);
    if (app->winding) {
        wind_up_draw(app, line);
        return;
    }
    prompt prompts[PROMPTS_MAX];
    sentence keys[PROMPTS_MAX];
    int count = list_prompts(app, prompts);
    float width = 0;
    for (int i = 0; i < count; i++) {
        keys[i] = key_for(app, prompts[i].which);
        if (keys[i].text[0])
            width +=
                keycap_width(c, keys[i].text) + label_width(c, prompts[i].label, STYLE_BODY) + 30;
    }
    if (width == 0)
        return;
    rect card = rect_centre(line, width + 12, line.h);
    panel_draw(c, card, COLOUR_GLASS);
    rect_cut_left(&card, 0, 17);
    for (int i = 0; i < count; i++) {
        if (!keys[i].text[0])
            continue;
        bool urged = i == 0 && (prompts[i].which != CONTROL_GAME ||
                                app->visit.picture.game->phase != GAME_PLAYING);
        keycap_draw(c, &card, keys[i].text);
        rect_cut_left(&card, 0, 5);
        rect_cut_left(&card,
                      label_draw(c, card, prompts[i].label,
                                 coloured(STYLE_BODY, urged ? COLOUR_GOLD : COLOUR_TEXT)),
                      22);
    }
}
