#include "tests/support/test.h"

#include "client/app/client_settings.h"

static client_settings parsed(const char *text)
{
    client_settings settings;
    error_info error;
    check(client_settings_parse("client.json", text, strlen(text), &settings, &error), "%s",
          error.message);
    return settings;
}

static client_settings saved_and_read(const client_settings *settings)
{
    cJSON *root = client_settings_to_json(settings);
    char *text = cJSON_Print(root);
    client_settings again = parsed(text);
    cJSON_free(text);
    cJSON_Delete(root);
    return again;
}

static void check_field_is_kept(const setting_field *field, size_t offset)
{
    client_settings settings = client_settings_default(), defaults = settings;
    void *value = (char *)&settings + offset;
    size_t size = field->kind == CAMERA_SETTING_FLAG ? sizeof(bool) : sizeof(float);
    if (field->kind == CAMERA_SETTING_NUMBER)
        *(float *)value += field->step;
    else if (field->kind == CAMERA_SETTING_FLAG)
        *(bool *)value ^= true;
    else
        *(uint32_t *)value = 2;
    client_settings again = saved_and_read(&settings);
    check(memcmp((char *)&defaults + offset, value, size) != 0, "%s did not change", field->key);
    check(memcmp((char *)&again + offset, value, size) == 0, "%s was lost", field->key);
}

TEST(every_setting_is_kept)
{
    for (const setting_field *field = general_setting_table; field->key; field++)
        check_field_is_kept(field, field->offset);
    for (const setting_field *field = camera_setting_table; field->key; field++)
        check_field_is_kept(field, offsetof(client_settings, camera) + field->offset);
}

TEST(every_key_and_button_that_has_a_name_is_kept)
{
    int named = 0;
    for (int code = 1; code < INPUT_CODES; code++) {
        if (!input_name((input_code)code)[0])
            continue;
        client_settings settings = client_settings_default();
        bindings_set(&settings.bindings, CONTROL_JUMP,
                     code >= INPUT_GAMEPAD ? BINDING_GAMEPAD : BINDING_KEY, (input_code)code);
        client_settings again = saved_and_read(&settings);
        check(memcmp(&again.bindings, &settings.bindings, sizeof(bindings)) == 0, "%d, \"%s\"",
              code, input_name((input_code)code));
        named++;
    }
    assert_true(named > 200);
}

TEST(a_file_of_the_first_version_reads_as_people_write_it)
{
    client_settings settings = parsed(
        "\xef\xbb\xbf{\"version\": 1, \"name\": \"阿嬷\", // me\r\n"
        "\"language\": \"ZH\", \"camera\": {\"fov\": \"75\", \"distance_min\": 6},"
        "\"keys\": {\"jump\": \"e\", \"switch_person\": \"none\", \"run\": [\"Mouse Right\"],"
        "\"chat\": [\"enter\", null]}, \"gamepad\": {\"throw\": \"RB\"},}");
    assert_string_equal(settings.name, "阿嬷");
    assert_int_equal(settings.language, LANGUAGE_CHINESE + 1);
    check_near(settings.camera.fov_degrees, 75, 0);
    check_near(settings.camera.distance_m, 6, 0);
    const bindings *bound = &settings.bindings;
    assert_int_equal(bindings_find(bound, SDL_SCANCODE_E, AS_PLAYER), CONTROL_JUMP);
    assert_int_equal(bindings_find(bound, SDL_SCANCODE_E, AS_REPLAY), CONTROL_FLY_UP);
    assert_int_equal(bound->codes[CONTROL_SIT][BINDING_KEY], INPUT_NONE);
    assert_int_equal(bindings_find(bound, SDL_SCANCODE_V, AS_PLAYER), CONTROL_COUNT);
    assert_int_equal(bindings_find(bound, SDL_SCANCODE_RETURN, AS_PLAYER), CONTROL_CHAT);
    assert_int_equal(bound->codes[CONTROL_RUN][BINDING_KEY], INPUT_MOUSE + SDL_BUTTON_RIGHT);
    assert_int_equal(bound->codes[CONTROL_THROW][BINDING_GAMEPAD],
                     INPUT_GAMEPAD + SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
}

TEST(a_mistake_is_named_and_leaves_the_defaults)
{
    static const char *const cases[][2] = {
        {"{\"name\": \"x\", \"volum\": 1}", "volume"},
        {"{\"name\": \"x\", \"camera\": {\"fov\": 500}}", "110"},
        {"{\"name\": \"x\", \"keys\": {\"jump\": \"Spacebar\"}}", "keys.jump"},
        {"{\"name\": \"x\", \"keys\": {\"jump\": [\"A\", \"B\", \"C\"]}}", "two keys"},
        {"{\"name\": \"x\", \"gamepad\": {\"jump\": \"Space\"}}", "gamepad button"},
        {"{\"name\": \"x\", \"recent\": [3]}", "recent"},
        {"{\"name\": \"x\", \"version\": 2, \"novelty\": 1}", "later release"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        client_settings settings;
        error_info error;
        assert_false(client_settings_parse("client.json", cases[i][0], strlen(cases[i][0]),
                                           &settings, &error));
        check_contains(error.message, "client.json");
        check_contains(error.message, cases[i][1]);
        assert_string_equal(settings.name, "");
    }
}

TEST(recent_rooms_are_listed_once_from_the_newest)
{
    client_settings settings = client_settings_default();
    for (uint16_t port = 1; port <= 20; port++)
        client_settings_remember_room(&settings, &(invite){"example.org", port, true}, "old");
    client_settings_remember_room(&settings, &(invite){"example.org", 18, true}, "新");
    settings = saved_and_read(&settings);
    assert_int_equal(settings.recent_count, RECENT_ROOMS_MAX);
    assert_string_equal(settings.recent[0].name, "新");
    const char *ports[] = {":18", ":20", ":19", ":17", ":16", ":15", ":14", ":13"};
    for (int i = 0; i < RECENT_ROOMS_MAX; i++)
        check_contains(settings.recent[i].address, ports[i]);
}

TEST(no_two_default_controls_of_one_role_share_a_key)
{
    bindings bound = bindings_default();
    for (control which = 0; which < CONTROL_COUNT; which++)
        for (int slot = 0; slot < BINDING_SLOTS; slot++)
            for (unsigned role = AS_PLAYER; role <= AS_REPLAY; role *= 2)
                if (bound.codes[which][slot] && control_table[which].roles & role)
                    assert_int_equal(bindings_find(&bound, bound.codes[which][slot], role), which);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_is_kept),
        cmocka_unit_test(every_key_and_button_that_has_a_name_is_kept),
        cmocka_unit_test(a_file_of_the_first_version_reads_as_people_write_it),
        cmocka_unit_test(a_mistake_is_named_and_leaves_the_defaults),
        cmocka_unit_test(recent_rooms_are_listed_once_from_the_newest),
        cmocka_unit_test(no_two_default_controls_of_one_role_share_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
