#include "client/app/preferences.h"

#include "common/base/memory.h"
#include "common/base/text.h"

struct preferences {
    client_settings settings;
    const char *path; /* NULL when nothing may be saved */
    bool changed;
    /* What outranks the settings. */
    const char *given_name;
    language given_language, system_language;
    bool has_language, has_size;
};

language language_of_system(void)
{
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", NULL};
    for (const char *const *name = variables; *name; name++) {
        const char *value = getenv(*name);
        if (value && value[0])
            return strncmp(value, "zh", 2) == 0 ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
    }
    SDL_Locale *locales = SDL_GetPreferredLocales();
    bool chinese = locales && locales->language && strcmp(locales->language, "zh") == 0;
    SDL_free(locales);
    return chinese ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
}

preferences *preferences_load(const app_options *options, error_info *problem)
{
    preferences *p = memory_zeroed(1, sizeof *p);
    *p = (preferences){.settings = client_settings_default(),
                       .path = options->settings_path,
                       .given_name = options->name,
                       .given_language = (language)options->spoken,
                       .system_language = language_of_system(),
                       .has_language = options->has_language,
                       .has_size = options->has_size};
    *problem = (error_info){0};
    if (p->path && !client_settings_load(p->path, &p->settings, problem))
        p->path = NULL;
    return p;
}

void preferences_destroy(preferences *p)
{
    free(p);
}

const client_settings *preferences_settings(const preferences *p)
{
    return &p->settings;
}

language preferences_language(const preferences *p)
{
    if (p->has_language)
        return p->given_language;
    return p->settings.language > 0 ? (language)(p->settings.language - 1) : p->system_language;
}

bool preferences_fullscreen(const preferences *p)
{
    return p->settings.fullscreen && !p->has_size;
}

const char *preferences_name(const preferences *p)
{
    return p->given_name ? p->given_name : p->settings.name;
}

void preferences_change(preferences *p, const client_settings *edited)
{
    p->has_language &= edited->language == p->settings.language;
    p->has_size &= edited->fullscreen == p->settings.fullscreen;
    p->settings = *edited;
    camera_settings_repair(&p->settings.camera);
    p->changed = true;
}

void preferences_toggle_fullscreen(preferences *p)
{
    p->settings.fullscreen = !preferences_fullscreen(p);
    p->has_size = false;
    p->changed = true;
}

void preferences_set_name(preferences *p, const char *name)
{
    if (strcmp(name, preferences_name(p)) == 0)
        return;
    text_copy(p->settings.name, sizeof p->settings.name, name);
    p->given_name = NULL;
    p->changed = true;
}

bool preferences_save(preferences *p, error_info *error)
{
    bool due = p->changed && p->path;
    p->changed = false;
    return !due || client_settings_save(p->path, &p->settings, error);
}
