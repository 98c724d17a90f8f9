#include "client/app/window.h"

#include "client/ui/theme.h"
#include "common/base/memory.h"
#include "common/platform/system.h"

#define COMFORTABLE_HEIGHT_PX 800.0f /* beyond it, the interface grows with the window */

static bool has_variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0];
}

static bool is_offscreen(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
}

static bool start_video(bool for_screenshot, error_info *error)
{
    if (has_variable("SDL_VIDEODRIVER"))
        return SDL_Init(SDL_INIT_VIDEO) == 0 ||
               error_set(error, "cannot open a window: %s", SDL_GetError());
#ifdef __linux__
    /* Left to itself, SDL tries every driver in turn, and some complain aloud. */
    bool x11 = has_variable("DISPLAY"), wayland = has_variable("WAYLAND_DISPLAY");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, wayland ? "x11,wayland,offscreen"
                                      : x11   ? "x11,offscreen"
                                              : "offscreen");
#endif
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && (for_screenshot || !is_offscreen()))
        return true;
    return error_set(error, "there is no display to open a window on. Start it from a desktop, or "
                            "use --screenshot, or moonroom-ctl");
}

static void set_hints(void)
{
    SDL_SetHint(SDL_HINT_APP_NAME, "Moonroom");
    /* Windows then measures the window in points, as the other systems do, and never stretches it.
     */
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    /* A desktop finds the icon by this name, in moonroom.desktop. */
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "moonroom", 0);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", "moonroom", 0);
    /* So that the close button can ask first, while a signal still quits at once. */
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

static bool open_with_context(app_window *window, int width, int height, bool for_screenshot,
                              error_info *error)
{
    set_hints();
    if (!start_video(for_screenshot, error))
        return false;
    window->offscreen = is_offscreen();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    /* This extra reference keeps the driver loaded, so leak checkers see who holds its memory. */
    SDL_GL_LoadLibrary(NULL);
    window->handle =
        SDL_CreateWindow("Moonroom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->handle)
        window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context)
        return error_set(error, "cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->handle, WINDOW_SIZE_MIN, WINDOW_SIZE_MIN);
    SDL_GL_SetSwapInterval(1);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    /* SDL starts with text input on, which would give WASD to an input method. */
    SDL_StopTextInput();
    window_measure(window);
    return true;
}

bool window_open(app_window *window, int width, int height, bool for_screenshot, error_info *error)
{
    if (open_with_context(window, width, height, for_screenshot, error))
        return true;
    if (!system_shows_errors() && !for_screenshot)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Moonroom", error->message, NULL);
    return false;
}

void window_close(app_window *window)
{
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    /* Video is left for the exit to end: see SDL_GL_LoadLibrary above. */
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER | SDL_INIT_AUDIO);
    *window = (app_window){0};
}

void window_measure(app_window *window)
{
    int width;
    SDL_GetWindowSize(window->handle, &width, NULL);
    SDL_GL_GetDrawableSize(window->handle, &window->width_px, &window->height_px);
    window->width_px = MAX(window->width_px, 1);
    window->height_px = MAX(window->height_px, 1);
    window->density = (float)window->width_px / MAX(width, 1);
}

float window_scale(const app_window *window, float preference)
{
    float wanted = max_f(window->density, window->height_px / COMFORTABLE_HEIGHT_PX) * preference;
    return min_f(wanted, min_f((float)window->width_px / WINDOW_POINTS_WIDE,
                               (float)window->height_px / WINDOW_POINTS_HIGH));
}

void window_set_fullscreen(app_window *window, bool fullscreen)
{
    if (fullscreen != window->fullscreen && !window->offscreen)
        SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->fullscreen = fullscreen;
}

bool window_is_hidden(const app_window *window)
{
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED;
}

double window_frame_s(const app_window *window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return 1.0 / MAX(mode.refresh_rate, 60);
}

void window_set_input_modes(const app_window *window, bool looking, const SDL_Rect *caret)
{
    looking = looking && !window->offscreen;
    if (looking != (bool)SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(looking);
    if (caret)
        SDL_SetTextInputRect(caret);
    if (caret && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!caret && SDL_IsTextInputActive())
        SDL_StopTextInput();
}
