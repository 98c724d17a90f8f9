/* The bar under a recording. It is for the mouse: keys and buttons have controls of their own. */
#include "client/app/screens/parts.h"

#include "client/app/commands.h"

enum { BAR_HEIGHT = 84, BAR_WIDTH_MAX = 1100, BUTTON = 32, MARK_REACH = 5 };

static float x_of(rect track, double time_s, double duration_s)
{
    return track.x + track.w * (float)(duration_s > 0 ? fmin(time_s / duration_s, 1) : 0);
}

/* Returns the mark under the pointer, a champion's before any other, or NULL. */
static const playback_mark *marks_draw(app_state *app, rect track)
{
    canvas *c = &app->canvas;
    uint32_t count;
    const playback_mark *marks = playback_marks(app->visit.playback, &count), *pointed = NULL;
    double duration_s = playback_duration_s(app->visit.playback);
    float last_x = -INFINITY, last_crown_x = -INFINITY, nearest = MARK_REACH;
    for (const playback_mark *mark = marks; mark < marks + count; mark++) {
        float x = x_of(track, mark->time_s, duration_s);
        if (mark->champion && x - last_crown_x >= 2) {
            canvas_shape(c, (rect){x - 7, track.y - 17, 14, 12}, SHAPE_CROWN, COLOUR_GOLD);
            last_crown_x = x;
        } else if (x - last_x >= 3) {
            canvas_fill(c, (rect){x - 1, track.y - 8, 2, 5}, 0, COLOUR_MUTED);
            last_x = x;
        }
        float distance = abs_f(x - app->ui.pointer_x) - (mark->champion ? MARK_REACH : 0);
        if (distance < nearest) {
            nearest = distance;
            pointed = mark;
        }
    }
    return pointed;
}

static void tooltip_draw(app_state *app, rect track, double time_s, const playback_mark *mark)
{
    canvas *c = &app->canvas;
    sentence words = phrase_clock(mark ? mark->time_s : time_s);
    if (mark) {
        const char *what =
            mark->outcome == THROW_SCORED
                ? rank_name(app, mark->rank)
                : phrase_text(app->spoken, TEXT_OUTCOME_OUT + mark->outcome - THROW_OUT);
        words = phrase_fill(app->spoken, TEXT_BESIDE, FILL(BESIDE, words.text, mark->name), what);
    }
    float width = min_f(label_width(c, words.text, STYLE_SMALL) + 22, track.w);
    rect tip = {clamp_f(app->ui.pointer_x - width / 2, track.x, track.x + track.w - width),
                track.y - 58, width, 28};
    panel_draw(c, tip, COLOUR_PANEL);
    label_draw(c, tip, words.text, aligned(STYLE_SMALL, ALIGN_CENTRE));
}

static void track_draw(app_state *app, rect strip)
{
    const playback *p = app->visit.playback;
    ui_item item = ui_add_item(&app->ui, rect_inset(strip, -GAP, 0));
    rect track = {strip.x, strip.y + strip.h - 12, strip.w, 6};
    double duration_s = playback_duration_s(p);
    double pointed_s = duration_s * clamp_f((app->ui.pointer_x - track.x) / track.w, 0, 1);
    if (item.held && pointed_s != playback_time_s(p))
        visit_seek(&app->visit, pointed_s);

    float now_x = x_of(track, playback_time_s(p), duration_s);
    meter_draw(&app->canvas, track, (now_x - track.x) / track.w, COLOUR_RED);
    const playback_mark *pointed = marks_draw(app, track);
    canvas_disc(&app->canvas, now_x, track.y + 3, 7, COLOUR_IVORY);
    if (item.hovered || item.held)
        tooltip_draw(app, track, pointed_s, pointed);
}

static void icon_command(app_state *app, rect b, shape icon, control which)
{
    if (ui_icon_button(&app->ui, b, icon))
        commands_press(app, which, false);
}

static void transport_draw(app_state *app, rect *row)
{
    const playback *p = app->visit.playback;
    icon_command(app, rect_cut_left(row, BUTTON, 4), SHAPE_STEP_BACK, CONTROL_STEP_BACK);
    icon_command(app, rect_cut_left(row, 48, 4), playback_paused(p) ? SHAPE_PLAY : SHAPE_PAUSE,
                 CONTROL_PAUSE);
    icon_command(app, rect_cut_left(row, BUTTON, 14), SHAPE_STEP_ON, CONTROL_STEP_ON);
    label_draw(&app->canvas, rect_cut_left(row, 136, 0),
               FILL(TIME_OF, phrase_clock(playback_time_s(p)).text,
                    phrase_clock(playback_duration_s(p)).text),
               STYLE_SMALL);
    char speed[16];
    snprintf(speed, sizeof speed, "%g×", playback_speed(p));
    icon_command(app, rect_cut_left(row, BUTTON, 0), SHAPE_LEFT, CONTROL_SLOWER);
    label_draw(&app->canvas, rect_cut_left(row, 52, 0), speed, aligned(STYLE_SMALL, ALIGN_CENTRE));
    icon_command(app, rect_cut_left(row, BUTTON, GAP), SHAPE_RIGHT, CONTROL_FASTER);
}

/* The camera button goes through the four styles, and then the free camera. */
static void cameras_draw(app_state *app, rect row)
{
    viewpoint *view = &app->viewpoint;
    bool following = visit_is_present(&app->visit, view->followed);
    phrase style =
        following ? TEXT_CONTROL_FIRST_PERSON + view->camera.style : TEXT_CONTROL_FREE_CAMERA;
    if (ui_button(&app->ui, rect_cut_right(&row, 140, GAP), phrase_text(app->spoken, style))) {
        bool last = following && view->camera.style == CAMERA_STYLES - 1;
        commands_press(app, CONTROL_NEXT_CAMERA, false);
        view->free = last;
    }
    if (ui_button(&app->ui, rect_cut_right(&row, min_f(row.w, 260), 0),
                  following ? FILL(FOLLOWING, app->visit.picture.roster[view->followed].player.name)
                            : SAY(NEXT_FOLLOWED)))
        commands_press(app, CONTROL_NEXT_PLAYER, false);
}

void timeline_draw(app_state *app, rect *space)
{
    rect bar = rect_cut_bottom(space, BAR_HEIGHT, GAP);
    bar = rect_centre(bar, min_f(bar.w, BAR_WIDTH_MAX), bar.h);
    panel_draw(&app->canvas, bar, COLOUR_GLASS);
    rect inside = rect_inset(bar, 18, 8);
    rect row = rect_cut_bottom(&inside, BUTTON, 4);
    track_draw(app, inside);
    transport_draw(app, &row);
    cameras_draw(app, row);
}
