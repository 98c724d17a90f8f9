#include "tests/support/test.h"

#include "client/app/screens/screens.h"
#include "common/base/text.h"

/* The blanks of a format, in order: "%u s, %s" gives "%u%s". */
static void list_blanks(const char *format, char *out)
{
    for (const char *at = format; (at = strchr(at, '%'));) {
        size_t size = 2 + strspn(at + 1, ".0123456789");
        memcpy(out, at, size);
        out += size;
        at += size;
    }
    *out = '\0';
}

static bool has_a_word(const char *text)
{
    for (; *text; text++)
        if (strspn(text, "abcdefghijklmnopqrstuvwxyz") > 3)
            return true;
    return false;
}

static bool has_chinese(const char *text)
{
    for (size_t at = 0, size = strlen(text); at < size;)
        if (utf8_next(text, size, &at) >= 0x4e00)
            return true;
    return false;
}

TEST(every_phrase_is_in_both_languages_with_the_same_blanks)
{
    for (phrase id = 0; id < TEXT_COUNT; id++) {
        const char *english = phrase_text(LANGUAGE_ENGLISH, id);
        const char *chinese = phrase_text(LANGUAGE_CHINESE, id);
        char english_blanks[64], chinese_blanks[64];
        list_blanks(english, english_blanks);
        list_blanks(chinese, chinese_blanks);
        check(english[0] && text_is_clean(english, strlen(english)), "phrase %d", id);
        check(chinese[0] && text_is_clean(chinese, strlen(chinese)), "\"%s\"", english);
        check(strcmp(english_blanks, chinese_blanks) == 0, "\"%s\" and \"%s\"", english, chinese);
        bool is_a_name = id == TEXT_TITLE || id == TEXT_LANGUAGE_ENGLISH;
        check(is_a_name || has_chinese(chinese) || !has_a_word(english), "\"%s\"", english);
        /* English has to do where there is no Chinese font. */
        check(!has_chinese(english), "\"%s\"", english);
    }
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
    assert_int_equal(language_of_locale(), LANGUAGE_CHINESE);
    setenv("LC_ALL", "de_DE.UTF-8", true);
    assert_int_equal(language_of_locale(), LANGUAGE_ENGLISH);
    setenv("LANGUAGE", "zh_SG:en", true);
    assert_int_equal(language_of_locale(), LANGUAGE_CHINESE);
}

TEST(clocks_show_hours_only_when_there_are_some)
{
    assert_string_equal(phrase_clock(-1).text, "0:00");
    assert_string_equal(phrase_clock(65.9).text, "1:05");
    assert_string_equal(phrase_clock(3723).text, "1:02:03");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_phrase_is_in_both_languages_with_the_same_blanks),
        cmocka_unit_test(every_setting_has_a_label),
        cmocka_unit_test(the_language_follows_the_locale),
        cmocka_unit_test(clocks_show_hours_only_when_there_are_some),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
