/* The bar under a recording. It is for the mouse: keys and buttons have controls of their own. */
#include "client/app/screens/hud/hud_parts.h"

enum { BAR_HEIGHT = 84, BAR_WIDTH_MAX = 1100, BUTTON = 32, MARK_REACH = 5 };

static float x_of(rect track, double time_s, double duration_s)
{
    return track.x + track.w * (float)(duration_s > 0 ? fmin(time_s / duration_s, 1) : 0);
}

/* Returns the mark under the pointer, a champion's before any other, or NULL. */
static const playback_mark *marks_draw(ui_state *ui, const screen_data *data, rect track)
{
    canvas *c = ui->canvas;
    uint32_t count = data->mark_count;
    const playback_mark *marks = data->marks, *pointed = NULL;
    double duration_s = data->hud->timeline.duration_s;
    float last_x = -INFINITY, last_crown_x = -INFINITY, nearest = MARK_REACH;
    for (size_t i = 0; i < count; i++) {
        const playback_mark *mark = &marks[i];
        float x = x_of(track, mark->time_s, duration_s);
        if (mark->champion && x - last_crown_x >= 2) {
            canvas_shape(c, (rect){x - 7, track.y - 17, 14, 12}, SHAPE_CROWN, COLOUR_GOLD);
            last_crown_x = x;
        } else if (x - last_x >= 3) {
            canvas_fill(c, (rect){x - 1, track.y - 8, 2, 5}, 0, COLOUR_MUTED);
            last_x = x;
        }
        float distance = abs_f(x - ui->pointer_x) - (mark->champion ? MARK_REACH : 0);
        if (distance < nearest) {
            nearest = distance;
            pointed = mark;
        }
    }
    return pointed;
}

static void tooltip_draw(ui_state *ui, rect track, const char *words)
{
    canvas *c = ui->canvas;
    float width = min_f(label_width(c, words, STYLE_SMALL) + 22, track.w);
    rect tip = {clamp_f(ui->pointer_x - width / 2, track.x, track.x + track.w - width),
                track.y - 58, width, 28};
    frame_draw(c, tip, COLOUR_PANEL);
    label_draw(c, tip, words, aligned(STYLE_SMALL, ALIGN_CENTRE));
}

static ui_action track_draw(ui_state *ui, const screen_data *data, rect strip)
{
    const hud_timeline *timeline = &data->hud->timeline;
    ui_identify_next(ui, (ui_action){DO_SEEK});
    ui_item item = ui_add_item(ui, rect_inset(strip, -GAP, 0));
    rect track = {strip.x, strip.y + strip.h - 12, strip.w, 6};
    double pointed_s = timeline->duration_s * clamp_f((ui->pointer_x - track.x) / track.w, 0, 1);
    float now_x = x_of(track, timeline->time_s, timeline->duration_s);
    meter_draw(ui->canvas, track, (now_x - track.x) / track.w, COLOUR_RED);
    const playback_mark *pointed = marks_draw(ui, data, track);
    canvas_disc(ui->canvas, now_x, track.y + 3, 7, COLOUR_IVORY);
    if (item.hovered || item.held)
        tooltip_draw(ui, track,
                     pointed ? controller_describe_mark(data->describer, pointed).text
                             : phrase_clock(pointed_s).text);
    return item.held && pointed_s != timeline->time_s ? (ui_action){DO_SEEK, .number = pointed_s}
                                                      : NO_ACTION;
}

static void icon_button(ui_state *ui, rect b, shape icon, ui_action action, ui_action *chosen)
{
    ui_identify_next(ui, action);
    if (ui_icon_button(ui, b, icon))
        *chosen = action;
}

static void transport_draw(ui_state *ui, const hud_timeline *timeline, rect *row, ui_action *chosen)
{
    icon_button(ui, rect_cut_left(row, BUTTON, 4), SHAPE_STEP_BACK, (ui_action){DO_STEP, -1},
                chosen);
    icon_button(ui, rect_cut_left(row, 48, 4), timeline->paused ? SHAPE_PLAY : SHAPE_PAUSE,
                (ui_action){DO_PAUSE}, chosen);
    icon_button(ui, rect_cut_left(row, BUTTON, 14), SHAPE_STEP_ON, (ui_action){DO_STEP, 1}, chosen);
    label_draw(ui->canvas, rect_cut_left(row, 136, 0), timeline->clock, STYLE_SMALL);
    char speed[16];
    snprintf(speed, sizeof speed, "%g×", timeline->speed);
    icon_button(ui, rect_cut_left(row, BUTTON, 0), SHAPE_LEFT, (ui_action){DO_SPEED, -1}, chosen);
    label_draw(ui->canvas, rect_cut_left(row, 52, 0), speed, aligned(STYLE_SMALL, ALIGN_CENTRE));
    icon_button(ui, rect_cut_left(row, BUTTON, GAP), SHAPE_RIGHT, (ui_action){DO_SPEED, 1}, chosen);
}

ui_action timeline_draw(ui_state *ui, const screen_data *data, rect *space)
{
    const hud_timeline *timeline = &data->hud->timeline;
    rect bar = rect_cut_bottom(space, BAR_HEIGHT, GAP);
    bar = rect_centre(bar, min_f(bar.w, BAR_WIDTH_MAX), bar.h);
    frame_draw(ui->canvas, bar, COLOUR_GLASS);
    rect inside = rect_inset(bar, 18, 8), row = rect_cut_bottom(&inside, BUTTON, 4);
    ui_action chosen = track_draw(ui, data, inside);
    transport_draw(ui, timeline, &row, &chosen);
    action_button(ui, rect_cut_right(&row, 72, GAP), SAY(MENU), false,
                  (ui_action){DO_OPEN, PANEL_MENU}, &chosen);
    /* It goes through the four styles, and then the free camera. */
    bool last = strcmp(timeline->camera, SAY(CONTROL_TOP_DOWN)) == 0;
    ui_action next_camera = {last ? DO_FREE_CAMERA : DO_NEXT_CAMERA};
    action_button(ui, rect_cut_right(&row, 130, GAP), timeline->camera, false, next_camera,
                  &chosen);
    action_button(ui, rect_cut_right(&row, min_f(row.w, 260), 0), timeline->following, false,
                  (ui_action){DO_FOLLOW, -1}, &chosen);
    return chosen;
}
