#include "client/app/keepsakes.h"

#include "client/ui/panel/panel_html.h"
#include "common/platform/log.h"

static void save_page(saved_files *files, const panel *shown, language spoken)
{
    byte_buffer page = {0}, name = {0};
    panel_write_html(shown, spoken == LANGUAGE_CHINESE ? "zh-CN" : "en", &page);
    bytes_printf(&name, "%s.html", shown->title);
    saved_files_add(files, (const char *)name.data, &page, true);
    bytes_free(&name);
}

bool keepsakes_take_request(saved_files *files, display *d, controller *c, language spoken,
                            const shell_request *request)
{
    const panel *shown = controller_panel(c);
    if (request->kind == SHELL_SAVE_FILE) {
        byte_buffer contents = {0};
        bytes_append(&contents, request->bytes, request->size);
        saved_files_add(files, request->text, &contents, false);
    } else if (request->kind == SHELL_SCREENSHOT) {
        room_scene scene = controller_scene(c);
        display_draw_scene(d, &scene, (scene_style){0});
        rgb_picture picture = display_read(d);
        saved_files_add_picture(files, request->text, &picture);
    } else if (request->kind == SHELL_SAVE_POSTER && shown) {
        rgb_picture picture = display_draw_poster(d, shown);
        saved_files_add_picture(files, request->text, &picture);
    } else if (request->kind == SHELL_PRINT && shown) {
        save_page(files, shown, spoken);
    } else {
        return false;
    }
    return true;
}

static bool open_with_system(const char *path, error_info *error)
{
    byte_buffer url = {0};
    file_url_append(&url, path);
    bool opened = SDL_OpenURL((const char *)url.data) == 0;
    bytes_free(&url);
    return opened || error_set(error, "cannot open %s: %s", path, SDL_GetError());
}

bool keepsakes_poll(saved_files *files, const display *d, language spoken, sentence *news)
{
    save_result result;
    if (!saved_files_poll(files, &result))
        return false;
    if (!result.ok) {
        log_warning("%s", result.error.message);
        *news =
            phrase_fill(spoken, TEXT_FILE_UNSAVED, translated(spoken, result.error.message).text);
        return true;
    }
    bool opened =
        result.to_print && !d->window.offscreen && open_with_system(result.path, &result.error);
    *news = phrase_fill(spoken, opened ? TEXT_PRINT_IN_BROWSER : TEXT_FILE_SAVED, result.path);
    return true;
}

bool keepsakes_show_folder(error_info *error)
{
    char folder[PATH_BYTES];
    return saved_files_folder(folder, error) && open_with_system(folder, error);
}
