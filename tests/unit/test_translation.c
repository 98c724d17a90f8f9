#include "common/base/text.h"
#include "common/translation/translation.h"
#include "tests/support/test.h"

static void expect(const char *english, const char *chinese)
{
    char out[512];
    translate_to_chinese(out, sizeof out, english);
    assert_string_equal(out, chinese);
}

TEST(places_stay_and_causes_are_translated)
{
    expect("C:\\月饼\\a {1} *.mrec: cannot write: No space left on device; the recording ends at "
           "tick 7",
           "C:\\月饼\\a {1} *.mrec: 无法写入：磁盘已满；录像止于第 7 帧");
    expect("only 4 of the 30 tables fit in this level", "这个场景只放得下 30 桌中的 4 桌");
    expect("a.mrec: 2 throws were voided", "a.mrec: 有 2 掷作废");
}

TEST(what_is_not_known_is_left_as_it_is)
{
    expect("", "");
    expect("a: b:: : something new", "a: b:: : something new");
}

TEST(deep_and_long_lines_end_between_characters)
{
    char english[2048] = "", out[101];
    for (size_t i = 0; i < 200; i++)
        memcpy(english + 8 * i, "must be ", sizeof "must be ");
    translate_to_chinese(out, sizeof out, english);
    assert_true(strlen(out) > 90 && utf8_valid(out, strlen(out)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_stay_and_causes_are_translated),
        cmocka_unit_test(what_is_not_known_is_left_as_it_is),
        cmocka_unit_test(deep_and_long_lines_end_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
