#include "client/app/screens/screens.h"

#include "client/app/screens/files.h"
#include "client/app/screens/hud/hud_view.h"
#include "client/app/screens/notices.h"
#include "client/ui/ornaments.h"

enum { TOAST_WIDTH = 420 };

void screens_free(screens *all)
{
    panel_view_free(&all->panel);
    panel_view_free(&all->card);
}

static void toast_draw(canvas *c, rect *space, hud_line toast)
{
    if (toast.opacity <= 0)
        return;
    text_style style = aligned(STYLE_SMALL, ALIGN_CENTRE);
    float width = min_f(label_width(c, toast.text, style) + 1, TOAST_WIDTH);
    float height = paragraph_height(c, toast.text, width, style) + 14;
    rect card = rect_centre(rect_cut_bottom(space, height, GAP), width + 32, height);
    c->opacity = toast.opacity;
    frame_draw(c, card, 0x5e1d22f8u);
    paragraph_draw(c, rect_centre(card, width, height - 14), toast.text, style);
    c->opacity = 1;
}

/* Cuts from *space what toasts must keep clear of. */
static ui_action room_draw(screens *all, const screen_data *data, rect *space)
{
    ui_state *ui = &all->ui;
    if (!data->panel)
        return hud_draw(&all->card, ui, data, space);
    if (data->panel->place == PLACE_SIDE)
        hud_draw_beside_panel(ui->canvas, data, *space);
    else
        canvas_fill(ui->canvas, ui->canvas->area, 0, COLOUR_SHADE);
    /* A gamepad has no other way to type. */
    ui->keyboard.open |= ui->fresh && data->gamepad && data->panel->kind == PANEL_CHAT;
    ui_action chosen = panel_view_draw(&all->panel, ui, data->panel, SAY(BACK));
    hud_progress_draw(ui, data->hud->progress, space);
    return chosen;
}

static ui_action screen_draw(screens *all, const screen_data *data, rect *space)
{
    ui_state *ui = &all->ui;
    if (!data->over_room)
        skyline_draw(ui->canvas, ui->time_s);
    else if (data->screen != SCREEN_ROOM)
        canvas_fill(ui->canvas, ui->canvas->area, 0, COLOUR_SHADE);
    switch (data->screen) {
    case SCREEN_JOIN:
        return join_screen_draw(&all->join, ui, data);
    case SCREEN_RESUME:
        return resume_screen_draw(ui, data);
    case SCREEN_FILES:
        return files_screen_draw(&all->files, ui, data);
    case SCREEN_SETTINGS:
        return settings_screen_draw(&all->settings, ui, data);
    case SCREEN_CONNECTING:
        return connecting_screen_draw(ui, data);
    case SCREEN_FAILURE:
        return failure_screen_draw(ui, data);
    default:
        return room_draw(all, data, space);
    }
}

ui_action screens_pass(screens *all, const screen_data *data, ui_event event)
{
    ui_state *ui = &all->ui;
    ui_begin(ui, event);
    ui->pointing |= data->screen == SCREEN_ROOM && !data->panel;
    rect space = rect_inset(ui->canvas->area, MARGIN, MARGIN);
    ui_action chosen = screen_draw(all, data, &space);
    for (int i = 0; i < HUD_TOASTS_MAX; i++)
        toast_draw(ui->canvas, &space, toasts_line(data->toasts, i, ui->time_s));
    for (uint32_t i = 0; data->hud && i < data->hud->toast_count; i++)
        toast_draw(ui->canvas, &space, data->hud->toasts[i]);
    ui_end(ui);
    return chosen;
}
