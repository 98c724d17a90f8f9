/* Along the bottom: what the player can do now, and the strength of a throw being held. */
#include "client/app/screens/hud/hud_parts.h"

#include "client/app/input/control_actions.h"

enum { BAR_HEIGHT = 44, BAR_INSET = 6, WIND_UP_WIDTH = 400 };
#define MIDDLING_STRENGTH 0.5
#define RISKY_STRENGTH 0.85f

static void wind_up_draw(canvas *c, const screen_data *data, rect line)
{
    rect card = rect_centre(line, WIND_UP_WIDTH, line.h);
    frame_draw(c, card, COLOUR_PANEL);
    rect inside = rect_inset(card, 18, 0);
    rect_cut_left(&inside, label_draw(c, inside, SAY(RELEASE), STYLE_BODY), 14);
    float strength = data->hud->strength;
    meter_draw(c, rect_centre(inside, inside.w, 12), strength,
               strength > RISKY_STRENGTH ? COLOUR_ALERT : COLOUR_GOLD);
}

/* Empty for one that has none. It is left out, and is in the menu. */
static sentence key_of(const screen_data *data, const hud_prompt *prompt)
{
    control which = control_of_action(prompt->action);
    sentence key = which != CONTROL_COUNT ? key_for(data, which) : (sentence){""};
    if (which == CONTROL_THROW && key.text[0])
        return phrase_fill(data->spoken, TEXT_HOLD_KEY, key.text);
    return prompt->action.kind == DO_BACK ? escape_key(data) : key;
}

static float prompt_width(canvas *c, const screen_data *data, const hud_prompt *prompt)
{
    if (!key_of(data, prompt).text[0])
        return 0;
    return keycap_width(c, key_of(data, prompt).text) + label_width(c, prompt->label, STYLE_BODY) +
           30;
}

/* It can be clicked too, whenever the mouse is free. */
static bool prompt_draw(ui_state *ui, const screen_data *data, rect place, const hud_prompt *prompt)
{
    if (place.w == 0)
        return false;
    ui_identify_next(ui, prompt->action);
    bool chosen = ui_row(ui, rect_inset(place, 0, 5), false);
    rect_cut_left(&place, 0, 11);
    keycap_draw(ui->canvas, &place, key_of(data, prompt).text);
    rect_cut_left(&place, 0, 5);
    label_draw(ui->canvas, place, prompt->label,
               coloured(STYLE_BODY, prompt->urged ? COLOUR_GOLD : COLOUR_TEXT));
    return chosen;
}

ui_action prompts_draw(ui_state *ui, const screen_data *data, rect *space)
{
    canvas *c = ui->canvas;
    const hud *shown = data->hud;
    if (data->role != AS_PLAYER && shown->prompt_count == 0)
        return NO_ACTION;
    rect line = rect_cut_bottom(space, BAR_HEIGHT, GAP);
    if (shown->winding) {
        wind_up_draw(c, data, line);
        return NO_ACTION;
    }
    uint32_t count = 0;
    float width = 2 * BAR_INSET;
    for (; count < shown->prompt_count &&
           width + prompt_width(c, data, &shown->prompts[count]) <= line.w;
         count++)
        width += prompt_width(c, data, &shown->prompts[count]);
    rect card = rect_centre(line, width, line.h);
    if (width > 2 * BAR_INSET)
        frame_draw(c, card, COLOUR_GLASS);
    rect_cut_left(&card, 0, BAR_INSET);
    ui_action chosen = NO_ACTION;
    for (const hud_prompt *prompt = shown->prompts; prompt < shown->prompts + count; prompt++)
        if (prompt_draw(ui, data, rect_cut_left(&card, prompt_width(c, data, prompt), 0), prompt))
            chosen = prompt->action;
    chosen.number = chosen.kind == DO_THROW ? MIDDLING_STRENGTH : chosen.number;
    return chosen;
}
