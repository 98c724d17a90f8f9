#include "common/base/memory.h"
#include "proto/transport/socket/adapters.h"
#include "proto/transport/socket/address_text.h"
#include "tests/support/test.h"

static net_host host(const char *text)
{
    net_host parsed;
    check(host_parse(text, &parsed), "%s was refused", text);
    return parsed;
}

TEST(addresses_have_one_form)
{
    const char *const forms[][2] = {{"10.0.0.2", "10.0.0.2:7"},
                                    {"::ffff:10.0.0.2", "10.0.0.2:7"},
                                    {"2001:DB8:0:0::1", "[2001:db8::1]:7"},
                                    {"::", "0.0.0.0:7"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char text[ADDRESS_TEXT_BYTES];
        address_format(text, (net_address){host(forms[i][0]), 7});
        assert_string_equal(text, forms[i][1]);
    }
    assert_true(host_is_loopback(host("127.9.9.9")) && host_is_loopback(host("::1")));
    assert_false(host_is_loopback(host("::7f00:1")));
}

TEST(an_ipv6_subscriber_is_a_whole_network)
{
    net_host home = host_subscriber(host("2001:db8:0:1::5"));
    assert_true(host_equal(home, host_subscriber(host("2001:db8:0:1:ffff::6"))));
    assert_false(host_equal(home, host_subscriber(host("2001:db8:0:2::5"))));
    assert_false(host_equal(host_subscriber(host("10.0.0.2")), host_subscriber(host("10.0.0.3"))));
    assert_true(host_in_network(host("172.31.0.1"), host("172.16.0.0"), 96 + 12));
    assert_false(host_in_network(host("172.32.0.1"), host("172.16.0.0"), 96 + 12));
}

TEST(real_adapters_come_before_virtual_ones)
{
    static const struct {
        const char *name, *address;
        adapter_reach reach;
        uint8_t mac[6];
    } cases[] = {
        {"WLAN", "192.168.1.5", REACH_HOME},
        {"enp3s0", "10.20.0.5", REACH_OFFICE},
        {"eth0", "2001:db8::5", REACH_IPV6},
        {"wg0", "192.168.9.2", REACH_TUNNEL},
        {"docker0", "172.17.0.1", REACH_VIRTUAL},
        {"vEthernet (WSL)", "192.168.208.1", REACH_VIRTUAL},
        {"以太网 2", "192.168.56.1", REACH_VIRTUAL, {0x0a, 0x00, 0x27}},
        {"Ethernet", "169.254.3.4", REACH_VIRTUAL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(adapter_judge(cases[i].name, cases[i].mac, host(cases[i].address), 120),
                         cases[i].reach);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_have_one_form),
        cmocka_unit_test(an_ipv6_subscriber_is_a_whole_network),
        cmocka_unit_test(real_adapters_come_before_virtual_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
