#include "tests/support/test.h"

#include "common/base/duration.h"
#include "common/base/memory.h"
#include "common/base/text.h"

static void check_cleaned(const char *text, size_t capacity, const char *expected)
{
    char out[64];
    size_t length = text_clean(out, capacity, text, strlen(text));
    assert_string_equal(out, expected);
    assert_int_equal(length, strlen(expected));
    assert_true(text_is_clean(out, length));
}

TEST(cleaning_removes_what_could_steer_a_terminal)
{
    check_cleaned("a\x1b[2Jb\x7f", 64, "a[2Jb");
    check_cleaned("one\r\ntwo\tthree", 64, "one  two three");
    check_cleaned("a\xc2\x9bz", 64, "az");
    check_cleaned((const char[]){'x', '\xe2', '\x80', '\xae', 'y', 0}, 64, "xy");
    check_cleaned("caf\xe9", 64, "caf\ufffd");
    check_cleaned("阿明 👩\u200d🍳", 64, "阿明 👩\u200d🍳");
}

TEST(a_cut_falls_between_characters)
{
    char out[8];
    for (size_t capacity = 1; capacity <= sizeof out; capacity++) {
        text_copy(out, capacity, "中秋节");
        assert_int_equal(strlen(out), (capacity - 1) / 3 * 3);
        check_cleaned("中秋节", capacity, out);
    }
}

TEST(every_character_survives_encoding)
{
    for (uint32_t c = 0; c <= 0x10ffff; c = c == 0xd7ff ? 0xe000 : c + 1) {
        char bytes[4];
        size_t size = utf8_encode(bytes, c), at = 0;
        check(utf8_next(bytes, size, &at) == c && at == size, "U+%X", c);
    }
}

TEST(malformed_utf8_is_refused)
{
    const char *bad[] = {"\xc0\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe4\xb8", "\x80"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(utf8_valid(bad[i], strlen(bad[i])));
}

TEST(marked_and_wide_files_read_as_utf8)
{
    const struct {
        const char *bytes;
        size_t size;
    } files[] = {{"\xef\xbb\xbfv月🎲", 11},
                 {"\xff\xfev\0\x08\x67\x3c\xd8\xb2\xdf", 10},
                 {"\xfe\xff\0v\x67\x08\xd8\x3c\xdf\xb2", 10},
                 {"\xff\xfe\0\0v\0\0\0\x08\x67\0\0\xb2\xf3\x01\0", 16}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        byte_buffer text = {0};
        bytes_append(&text, files[i].bytes, files[i].size);
        text_decode(&text);
        assert_string_equal((char *)text.data, "v月🎲");
        bytes_free(&text);
    }
}

TEST(a_broken_wide_character_costs_only_itself)
{
    byte_buffer text = {0};
    bytes_append(&text, "\xff\xfev\0\x3c\xd8w\0\x3c\xd8x", 11);
    text_decode(&text);
    assert_string_equal((char *)text.data, "v\ufffdw\ufffd");
    bytes_free(&text);
}

TEST(folding_joins_spellings_of_one_name_and_no_others)
{
    const char *alike[][2] = {{"Caf\u00e9.png", "cafe\u0301.PNG"}, {"СТЕНА", "стена"},
                              {"\u304c", "\u304b\u3099"},          {"\ud55c", "\u1112\u1161\u11ab"},
                              {"a\u0323\u0302", "a\u0302\u0323"},  {"CAF\xe9", "caf\xe9"}};
    const char *unlike[][2] = {{"caf\u00e8", "cafe\u0301"}, {"caf\u00f1", "cafe\u0301"},
                               {"cafe", "cafe\u0301"},      {"墙", "壁"},
                               {"caf\xe9", "caf\xe8"},      {"", "a"}};
    for (size_t i = 0; i < 2 * COUNT_OF(alike); i++)
        check(text_equal_folded(alike[i / 2][i % 2], alike[i / 2][!(i % 2)]), "pair %zu", i / 2);
    for (size_t i = 0; i < 2 * COUNT_OF(unlike); i++)
        check(!text_equal_folded(unlike[i / 2][i % 2], unlike[i / 2][!(i % 2)]), "pair %zu", i / 2);
}

TEST(times_are_seconds_or_have_colons)
{
    const struct {
        const char *text;
        double seconds;
    } times[] = {{"90", 90}, {"1e3", 1000}, {"83:45", 5025}, {"1:23:45.5", 5025.5}, {"0:0:7", 7}};
    double seconds;
    for (size_t i = 0; i < COUNT_OF(times); i++)
        check(duration_parse(times[i].text, &seconds) && seconds == times[i].seconds, "%s",
              times[i].text);
    const char *bad[] = {"", "-1", ":30", "1:", "1:60", "1:60:00", "1:2:3:4", "1.5:00", "1:-5"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        check(!duration_parse(bad[i], &seconds), "accepted \"%s\"", bad[i]);
    char text[DURATION_TEXT_BYTES];
    duration_format(text, 3599);
    assert_string_equal(text, "59:59");
    duration_format(text, 3605);
    assert_string_equal(text, "1:00:05");
}

TEST(numbers_are_whole_strings_and_finite)
{
    double number;
    uint64_t whole;
    assert_true(text_to_number("-1.5e2", &number) && number == -150);
    const char *bad[] = {"", "nan", "inf", "1e999", "0x10", "1,5", "1 ", "."};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        check(!text_to_number(bad[i], &number), "accepted \"%s\"", bad[i]);
    assert_true(text_to_u64("18446744073709551615", &whole) && whole == UINT64_MAX);
    assert_false(text_to_u64("18446744073709551616", &whole));
}

TEST(a_long_error_keeps_its_cause)
{
    char path[3000] = {0};
    memset(path, 'p', sizeof path - 1);
    error_info error;
    error_format(&error, "it is empty");
    error_format_prefix(&error, "%s", path);
    check_contains(error.message, "ppp: it is empty");
}

TEST(two_swapped_letters_are_one_mistake)
{
    static const char *const keys[] = {"table", "tables", "", NULL};
    assert_string_equal(text_nearest("Tabels", keys), "tables");
    assert_string_equal(text_nearest("tabel", keys), "table");
    assert_string_equal(text_nearest("t", keys), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_swapped_letters_are_one_mistake),
        cmocka_unit_test(cleaning_removes_what_could_steer_a_terminal),
        cmocka_unit_test(a_cut_falls_between_characters),
        cmocka_unit_test(every_character_survives_encoding),
        cmocka_unit_test(malformed_utf8_is_refused),
        cmocka_unit_test(marked_and_wide_files_read_as_utf8),
        cmocka_unit_test(a_broken_wide_character_costs_only_itself),
        cmocka_unit_test(folding_joins_spellings_of_one_name_and_no_others),
        cmocka_unit_test(times_are_seconds_or_have_colons),
        cmocka_unit_test(numbers_are_whole_strings_and_finite),
        cmocka_unit_test(a_long_error_keeps_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
