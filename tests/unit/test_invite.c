#include "common/base/memory.h"
#include "proto/transport/discovery/discovery.h"
#include "tests/support/test.h"

/* The bytes 0 to 31, as Python's base64.b32encode gives them. */
#define KEY "aaaqeayeaudaocajbifqydiob4ibceqtcqkrmfyydenbwha5dypq"

TEST(keys_are_base32)
{
    player_key key, parsed;
    for (uint32_t i = 0; i < PLAYER_KEY_BYTES; i++)
        key.bytes[i] = (uint8_t)i;
    char text[KEY_TEXT_BYTES];
    key_format(text, &key);
    assert_string_equal(text, KEY);
    assert_true(key_parse(KEY, &parsed) && player_key_equal(&key, &parsed));
    text[KEY_TEXT_BYTES - 2] = 'r';
    assert_false(key_parse(text, &parsed));
}

TEST(pasted_invites_read_like_clean_ones)
{
    const char *const forms[] = {
        "moonroom://den.example:7815#" KEY,
        "  <moonroom://den.example:7815/#" KEY ">.\r\n",
        "“MoonRoom://Den.Example#" KEY "”。",
        "\xef\xbb\xbf'den.example#AAAQEAYEAUDAOCAJBIFQYDIOB4IBCEQTCQKRMFYYDENBWHA5DYPQ'",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        invite parsed;
        error_info error;
        char text[INVITE_TEXT_BYTES];
        check(invite_parse(forms[i], &parsed, &error), "%s", error.message);
        invite_format(text, &parsed);
        assert_string_equal(text, forms[0]);
    }
}

TEST(a_bare_address_has_no_key)
{
    invite parsed;
    error_info error;
    assert_true(invite_parse("10.0.0.2", &parsed, &error));
    assert_true(!parsed.has_key && !parsed.has_port && parsed.port == DEFAULT_PORT);
    assert_true(invite_parse("10.0.0.2:9", &parsed, &error));
    assert_true(parsed.has_port && parsed.port == 9);
}

TEST(links_to_the_page_are_addresses_too)
{
    const char *const forms[][2] = {
        {"HTTP://Den:7815/?lang=zh&from=timeline#" KEY, "http://den:7815/#" KEY},
        {"http://den#" KEY "&later=1&table=2", "http://den/#" KEY},
        {"https://den/rooms/2/index.html#" KEY, "https://den/rooms/2/#" KEY},
        {"https://den:443/rooms/2/", "https://den/rooms/2/"},
        {"<http://[2001:DB8::1]:9/#" KEY ">", "http://[2001:db8::1]:9/#" KEY},
        {"::1", "moonroom://[::1]:7815"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        invite parsed;
        error_info error;
        char text[INVITE_TEXT_BYTES];
        check(invite_parse(forms[i][0], &parsed, &error), "%s", error.message);
        invite_format(text, &parsed);
        assert_string_equal(text, forms[i][1]);
    }
}

TEST(options_survive_a_link_and_stay_out_of_errors)
{
    invite room = {"den", 7815, .has_key = true, .scheme = SCHEME_HTTP}, parsed;
    invite_options given = {3, true, "月 &=#%41."}, read;
    error_info error;
    char link[INVITE_LINK_BYTES];
    invite_format_options(link, &room, &given);
    check(invite_parse_options(link, &parsed, &read, &error), "%s", error.message);
    assert_true(read.table == 3 && read.projector);
    assert_string_equal(read.admin_token, given.admin_token);

    assert_false(invite_parse("http://den/#short&admin=osmanthus", &parsed, &error));
    assert_null(strstr(error.message, "osmanthus"));
}

TEST(bad_addresses_say_why)
{
    const char *const cases[][2] = {
        {"", "expected an invite"},
        {"ftp://den", "expected an invite"},
        {"a/../b", "expected an invite"},
        {":7815", "expected an invite"},
        {"den:0", "1 to 65535"},
        {"den:65536", "1 to 65535"},
        {"den:", "1 to 65535"},
        {"[::1:7815", "IPv6"},
        {"[den]:1", "IPv6"},
        {"[::g]", "expected an invite"},
        {"http://den/a b/", "expected an invite"},
        {"http://user@den/", "expected an invite"},
        {"den#", "cut short"},
        {"den#" KEY "a", "cut short"},
        {"den#" KEY "&admin=" KEY KEY KEY KEY KEY, "token is longer"},
        {"http://den/" KEY KEY, "path is longer"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        invite parsed;
        error_info error;
        check(!invite_parse(cases[i][0], &parsed, &error), "\"%s\" was accepted", cases[i][0]);
        check_contains(error.message, cases[i][1]);
    }
}

TEST(the_longest_answer_is_shorter_than_the_question)
{
    room_listing listing = {address_ipv4(0x0a000002, 7815), {{9}}, 1, 3, 64, .locked = true}, heard;
    memset(listing.name, 'n', NAME_BYTES - 1);
    uint8_t datagram[DISCOVERY_DATAGRAM_BYTES];
    size_t size = discovery_write_answer(datagram, &listing);
    assert_int_equal(size, 56 + NAME_BYTES - 1);
    assert_true(discovery_read_answer(datagram, size, &heard));
    assert_true(heard.locked && !heard.password && heard.players == 3 && heard.players_max == 64);
    assert_string_equal(heard.name, listing.name);
    assert_string_equal(listing_invite(&heard).host, "10.0.0.2");
    assert_false(discovery_read_answer(datagram, size - 1, &heard));
    assert_false(discovery_is_question(datagram, sizeof datagram));

    discovery_write_question(datagram);
    assert_true(discovery_is_question(datagram, sizeof datagram));
    assert_false(discovery_is_question(datagram, sizeof datagram - 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_base32),
        cmocka_unit_test(pasted_invites_read_like_clean_ones),
        cmocka_unit_test(a_bare_address_has_no_key),
        cmocka_unit_test(links_to_the_page_are_addresses_too),
        cmocka_unit_test(options_survive_a_link_and_stay_out_of_errors),
        cmocka_unit_test(bad_addresses_say_why),
        cmocka_unit_test(the_longest_answer_is_shorter_than_the_question),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
