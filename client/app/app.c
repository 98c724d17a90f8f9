#include "client/app/app.h"

#include "client/app/commands.h"
#include "client/app/events.h"
#include "client/app/screens/screens.h"
#include "client/app/sound/soundtrack.h"
#include "client/app/travel.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"

#include <uv.h>

enum { CHINESE_SAMPLE = 0x997c }; /* 饼 */
#define TOAST_S 3.0
#define TOAST_S_PER_BYTE 0.04
#define WARM_UP_S 3.0
#define FRAME_S_MAX 0.25f /* a longer frame is a stall, which the camera does not make up for */

static language wanted_language(const app_state *app)
{
    if (app->options.has_language)
        return app->options.spoken;
    return app->settings.language > 0 ? app->settings.language - 1 : language_of_locale();
}

static void apply_settings(app_state *app)
{
    app->spoken = app->has_chinese_font ? wanted_language(app) : LANGUAGE_ENGLISH;
    speaker_set_volume(app->speaker, app->settings.muted ? 0 : app->settings.volume);
    window_set_fullscreen(&app->window, app->settings.fullscreen && !app->options.has_size);
}

void app_settings_changed(app_state *app)
{
    app->settings_changed = true;
    camera_settings_repair(&app->settings.camera);
    apply_settings(app);
}

static void save_settings(app_state *app)
{
    error_info error;
    if (app->settings_changed && !app->settings_unreadable && app->options.settings_path &&
        !client_settings_save(app->options.settings_path, &app->settings, &error)) {
        log_warning("%s", error.message);
        app_toast(app, FILL(SETTINGS_UNSAVED, error.message));
    }
    app->settings_changed = false;
}

static void load_settings(app_state *app)
{
    error_info error;
    const char *path = app->options.settings_path;
    app->settings = client_settings_default();
    app->settings_unreadable = path && !client_settings_load(path, &app->settings, &error);
    apply_settings(app);
    if (app->settings_unreadable) {
        log_warning("%s. Until that is mended, the defaults apply and nothing is saved",
                    error.message);
        app_toast(app, FILL(SETTINGS_UNREADABLE, error.message));
    }
}

void app_show(app_state *app, page next)
{
    bool from_menu = app->page == PAGE_MENU || app->page == PAGE_JOIN;
    app->parent_page = from_menu ? app->page : app->arrived ? PAGE_NONE : PAGE_JOIN;
    app->page = next;
    app->pages.scroll.offset = 0;
    app->pages.rebinding = app->pages.has_selection = app->winding = false;
    app->menu_repeat = (menu_repeat){0};
    ui_reset(&app->ui);
    controls_release_all(&app->controls);
    save_settings(app);
}

void app_back(app_state *app)
{
    app_show(app, app->parent_page);
}

void app_toast(app_state *app, const char *text)
{
    if (strcmp(app->toasts[0].words.text, text) != 0)
        memmove(&app->toasts[1], &app->toasts[0], (TOASTS_MAX - 1) * sizeof *app->toasts);
    text_copy(app->toasts[0].words.text, sizeof app->toasts[0].words.text, text);
    app->toasts[0].until_s = app->time_s + TOAST_S + TOAST_S_PER_BYTE * strlen(text);
}

static bool open_window(app_state *app, error_info *error)
{
    const app_options *options = &app->options;
    if (!window_open(&app->window, options->width, options->height, options->screenshot, error))
        return false;
    app->renderer = renderer_create(error);
    app->loader = render_loader_create();
    if (!app->renderer || !canvas_gl_create(&app->canvas_gl, error))
        return false;
    app->canvas = canvas_open();
    app->ui.canvas = &app->canvas;
    app->has_chinese_font = fonts_cover(app->canvas.fonts, CHINESE_SAMPLE);
    return true;
}

app_state *app_create(const app_options *options, error_info *error)
{
    app_state *app = memory_zeroed(1, sizeof *app);
    app->options = *options;
    if (!travel_check_destination(app, error) || !open_window(app, error)) {
        app_destroy(app);
        return NULL;
    }
    load_settings(app);
    app->show_controls = !app->settings.controls_seen;
    app->now_ns = uv_hrtime();
    travel_begin(app);
    return app;
}

int app_destroy(app_state *app)
{
    travel_leave(app);
    save_settings(app);
    discovery_search_destroy(app->pages.seeker);
    free(app->pages.entries);
    speaker_close(app->speaker);
    if (app->canvas.atlas)
        canvas_close(&app->canvas);
    if (app->window.context)
        canvas_gl_destroy(&app->canvas_gl);
    render_loader_destroy(app->loader);
    renderer_destroy(app->renderer);
    window_close(&app->window);
    int status = app->exit_status;
    free(app);
    return status;
}

/* This waits for something to show, so that a failed start prints its one line and no other. */
static void settle(app_state *app)
{
    error_info error;
    app->settled = true;
    app->speaker = speaker_open(&error);
    apply_settings(app);
    if (!app->speaker) {
        log_warning("%s", error.message);
        app_toast(app, SAY(NO_SOUND));
    }
    if (!app->has_chinese_font) {
        log_warning("no Chinese font is installed. Debian's fonts-wqy-microhei is one");
        app_toast(app, SAY(NO_CHINESE_FONT));
    }
}

static double advance_clock(app_state *app)
{
    uint64_t now_ns = uv_hrtime();
    double elapsed_s = (double)(now_ns - app->now_ns) / 1e9;
    app->now_ns = now_ns;
    app->ui.time_s = app->time_s += elapsed_s;
    app->frame_s = lerp_f(app->frame_s, (float)elapsed_s, min_f((float)elapsed_s * 2, 1));
    return elapsed_s;
}

static void aim(app_state *app, float elapsed_s)
{
    const app_window *window = &app->window;
    viewpoint_update(&app->viewpoint, &app->visit, &app->settings.camera,
                     (float)window->width_px / window->height_px, elapsed_s);
    app->frame = (render_frame){
        .view = app->viewpoint.camera.view,
        .width = window->width_px,
        .height = window->height_px,
        .time_s = app->visit.playback ? playback_time_s(app->visit.playback) : app->time_s,
        .followed = app->viewpoint.followed,
        .show_collision = app->show_collision,
    };
    soundtrack_play(app->speaker, &app->visit, &app->frame.view);
}

static void draw(app_state *app)
{
    if (app->visit.has_picture && app->options.screenshot)
        render_loader_finish(app->loader, app->renderer, &app->visit.picture);
    else if (app->visit.has_picture)
        render_loader_update(app->loader, app->renderer, &app->visit.picture);
    if (app->visit.has_picture)
        renderer_draw(app->renderer, &app->visit.picture, &app->frame);
    else
        renderer_draw_backdrop(app->renderer, app->window.width_px, app->window.height_px,
                               app->time_s);
    canvas_gl_draw(&app->canvas_gl, &app->canvas);
}

/* A level's first frame takes a while, which a recording should not play through unseen. */
static void forget_loading_time(app_state *app)
{
    const level_hash *shown = app->visit.has_picture ? &app->visit.picture.level->hash : NULL;
    if (shown && !level_hash_equal(shown, &app->drawn_level)) {
        app->drawn_level = *shown;
        app->now_ns = uv_hrtime();
    }
}

static void take_screenshot(app_state *app)
{
    error_info error;
    app->quitting = true;
    if (!window_save_picture(&app->window, app->options.screenshot, &error))
        app->exit_status = error_report(&error);
    else if (app->timed_s >= 1)
        log_info("drew %.1f frames a second", app->timed_frames / app->timed_s);
}

/* Where swapping does not wait for the display, nothing else would stop us using a whole core. */
static void rest(const app_state *app)
{
    double spare_s = window_frame_s(&app->window) - (double)(uv_hrtime() - app->now_ns) / 1e9;
    if (spare_s > 0.002)
        SDL_Delay((Uint32)(spare_s * 1000));
}

bool app_frame(app_state *app)
{
    double elapsed_s = advance_clock(app);
    float step_s = min_f((float)elapsed_s, FRAME_S_MAX);
    window_measure(&app->window);
    events_handle(app);
    commands_steer(app, step_s);
    visit_update(&app->visit, app->now_ns, app->arrived ? elapsed_s : 0);
    travel_update(app);
    if (app->quitting)
        return false;

    if (app->visit.has_picture)
        aim(app, step_s);
    if (app->shown_s > WARM_UP_S) {
        app->timed_frames++;
        app->timed_s += elapsed_s;
    }
    if (app->settled)
        app->shown_s += elapsed_s;
    else if (app->page != PAGE_CONNECTING)
        settle(app);
    screens_pass(app, (ui_event){UI_NOTHING});
    events_set_modes(app);

    bool due = app->options.screenshot && app->settled && app->page != PAGE_CONNECTING &&
               app->shown_s >= app->options.screenshot_after_s;
    if (due || !window_is_hidden(&app->window)) {
        draw(app);
        if (due)
            take_screenshot(app);
        SDL_GL_SwapWindow(app->window.handle);
        forget_loading_time(app);
    }
    rest(app);
    return !app->quitting;
}
