#include "tests/support/test.h"

#include "client/controller/controller.h"
#include "client/present/wording.h"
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

TEST(clocks_show_hours_only_when_there_are_some)
{
    assert_string_equal(phrase_clock(-1).text, "0:00");
    assert_string_equal(phrase_clock(65.9).text, "1:05");
    assert_string_equal(phrase_clock(3723).text, "1:02:03");
}

TEST(each_failure_answer_and_refusal_has_words_of_its_own)
{
    for (int failure = FAILURE_NONE + 2; failure < FAILURE_COUNT; failure++)
        assert_int_not_equal(controller_failure_phrase(failure),
                             controller_failure_phrase(failure - 1));
    assert_int_equal(controller_failure_phrase(FAILURE_WRONG_KEY), TEXT_FAILURE_WRONG_KEY);
    assert_int_equal(controller_failure_phrase(FAILURE_BANNED), TEXT_FAILURE_BANNED);
    assert_int_equal(refusal_phrase(REFUSAL_HOST_ONLY), TEXT_REFUSAL_HOST_ONLY);
    for (int code = ANSWER_FAILED + 1; code < ANSWER_CODE_COUNT; code++) {
        request_answer answer = {
            .text = "english", .code = (uint8_t)code, .refusal = REFUSAL_MUTED};
        sentence words = answer_words(LANGUAGE_CHINESE, &answer);
        check(has_chinese(words.text) && !has_a_word(words.text), "%d: %s", code, words.text);
    }
}

TEST(a_rooms_name_makes_a_file_name_and_no_more)
{
    arena memory = {0};
    session_status status = {.room_name = "-../C:\\月饼 *?"};
    screen s = {&memory, LANGUAGE_CHINESE, .status = &status};
    assert_string_equal(file_name(&s, TEXT_FILE_POSTER, ".png"), "____C__月饼___-海报.png");
    arena_free(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_phrase_is_in_both_languages_with_the_same_blanks),
        cmocka_unit_test(clocks_show_hours_only_when_there_are_some),
        cmocka_unit_test(each_failure_answer_and_refusal_has_words_of_its_own),
        cmocka_unit_test(a_rooms_name_makes_a_file_name_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
