#include "tests/support/test.h"

#include "client/app/screens/screens.h"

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
    assert_int_equal(language_of_locale(), LANGUAGE_CHINESE);
    setenv("LC_ALL", "de_DE.UTF-8", true);
    assert_int_equal(language_of_locale(), LANGUAGE_ENGLISH);
    setenv("LANGUAGE", "zh_SG:en", true);
    assert_int_equal(language_of_locale(), LANGUAGE_CHINESE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_has_a_label),
        cmocka_unit_test(the_language_follows_the_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
