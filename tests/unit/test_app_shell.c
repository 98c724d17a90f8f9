/* The window's parts that need no window: secrets, keys, saved files and the language. */
#include "tests/support/test.h"

#include "client/app/files/saved_files.h"
#include "client/app/input/menu_input.h"
#include "client/app/preferences.h"
#include "client/app/screens/settings.h"
#include "client/app/secrets.h"
#include "common/platform/clock.h"
#include "tests/support/scratch_folder.h"

static void format_invite(char out[INVITE_TEXT_BYTES], const char *host, uint8_t key)
{
    invite room = {.port = DEFAULT_PORT, .has_port = true, .has_key = true, .key = {{key}}};
    snprintf(room.host, sizeof room.host, "%s", host);
    invite_format(out, &room);
}

TEST(the_environments_secrets_go_only_to_the_room_on_the_command_line)
{
    char own[INVITE_TEXT_BYTES], other_key[INVITE_TEXT_BYTES], other_host[INVITE_TEXT_BYTES];
    format_invite(own, "home.example", 1);
    format_invite(other_key, "home.example", 2);
    format_invite(other_host, "away.example", 1);
    setenv("MOONROOM_PASSWORD", "password", true);
    setenv("MOONROOM_ADMIN_TOKEN", "token", true);
    const struct {
        const char *address, *named;
        bool told;
    } cases[] = {
        {own, own, true},
        {"HOME.example:7815", "home.example", true},
        {own, NULL, false},
        {other_key, own, false},
        {other_host, own, false},
        {"home.example", own, false},
        {other_key, "home.example", false},
        {"home.example:7816", "home.example", false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        room_secrets secrets = secrets_for_room(cases[i].address, cases[i].named, "");
        assert_string_equal(secrets.password, cases[i].told ? "password" : "");
        assert_string_equal(secrets.admin_token, cases[i].told ? "token" : "");
        assert_string_equal(secrets_for_room(cases[i].address, cases[i].named, "typed").password,
                            "typed");
    }
}

static ui_event_kind meaning(SDL_Scancode position, SDL_Keycode key, Uint16 modifiers)
{
    SDL_Event event = {.key = {SDL_KEYDOWN, .state = true, .keysym = {position, key, modifiers}}};
    return menu_input_translate(&(menu_repeat){0}, &event).kind;
}

TEST(editing_keys_follow_the_layout)
{
    /* Colemak erases with Caps Lock, and many swap that key with Escape. */
    assert_int_equal(meaning(SDL_SCANCODE_CAPSLOCK, SDLK_BACKSPACE, 0), UI_ERASE_LEFT);
    assert_int_equal(meaning(SDL_SCANCODE_CAPSLOCK, SDLK_ESCAPE, 0), UI_BACK);
    assert_int_equal(meaning(SDL_SCANCODE_ESCAPE, SDLK_CAPSLOCK, 0), UI_NOTHING);
    assert_int_equal(meaning(SDL_SCANCODE_PERIOD, SDLK_v, KMOD_LCTRL), UI_PASTE);
    assert_int_equal(meaning(SDL_SCANCODE_V, SDLK_k, KMOD_LCTRL), UI_NOTHING);
    assert_int_equal(meaning(SDL_SCANCODE_V, 0x43c, KMOD_LCTRL), UI_PASTE);
    /* Polish types its own letters with AltGr and A, C or X. */
    assert_int_equal(meaning(SDL_SCANCODE_A, SDLK_a, KMOD_LCTRL | KMOD_RALT), UI_NOTHING);
    assert_int_equal(meaning(SDL_SCANCODE_KP_7, SDLK_KP_7, 0), UI_HOME);
    assert_int_equal(meaning(SDL_SCANCODE_KP_7, SDLK_KP_7, KMOD_NUM), UI_NOTHING);
}

static save_result save(saved_files *files, const char *name)
{
    byte_buffer contents = {0};
    save_result result;
    bytes_printf(&contents, "prizes");
    saved_files_add(files, name, &contents, false);
    while (!saved_files_poll(files, &result))
        clock_sleep_ms(1);
    return result;
}

static void set_data_home(const char *folder)
{
    setenv("XDG_DATA_HOME", folder, true);
    setenv("LOCALAPPDATA", folder, true);
}

TEST(a_saved_file_stays_in_its_folder_and_replaces_none)
{
    scratch_folder home;
    scratch_open(&home);
    set_data_home(home.folder);
    saved_files *files = saved_files_create();
    save_result first = save(files, "../../陈家:\\中秋?.csv"),
                second = save(files, "../../陈家:\\中秋?.csv");
    assert_true(first.ok && second.ok);
    check_contains(first.path, "/saved/_.._陈家__中秋_.csv");
    check_contains(second.path, "/saved/_.._陈家__中秋_-2.csv");

    set_data_home(first.path);
    assert_false(save(files, "a.csv").ok);
    saved_files_destroy(files);
    scratch_close(&home);

    byte_buffer url = {0};
    file_url_append(&url, "C:/月 #1%.html");
    assert_string_equal((char *)url.data, "file:///C:/%E6%9C%88%20%231%25.html");
    bytes_free(&url);
}

TEST(every_setting_has_a_label)
{
    for (const setting_field *field = general_setting_table; field->key; field++)
        check(settings_label(field->offset) != TEXT_COUNT, "%s", field->key);
    for (const setting_field *field = camera_setting_table; field->key; field++)
        check(settings_label(offsetof(client_settings, camera) + field->offset) != TEXT_COUNT, "%s",
              field->key);
}

TEST(the_language_follows_the_locale)
{
    unsetenv("LANGUAGE");
    unsetenv("LC_MESSAGES");
    setenv("LC_ALL", "", true);
    setenv("LANG", "zh_CN.UTF-8", true);
    assert_int_equal(language_of_system(), LANGUAGE_CHINESE);
    setenv("LC_ALL", "de_DE.UTF-8", true);
    assert_int_equal(language_of_system(), LANGUAGE_ENGLISH);
    setenv("LANGUAGE", "zh_SG:en", true);
    assert_int_equal(language_of_system(), LANGUAGE_CHINESE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_environments_secrets_go_only_to_the_room_on_the_command_line),
        cmocka_unit_test(editing_keys_follow_the_layout),
        cmocka_unit_test(a_saved_file_stays_in_its_folder_and_replaces_none),
        cmocka_unit_test(every_setting_has_a_label),
        cmocka_unit_test(the_language_follows_the_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
