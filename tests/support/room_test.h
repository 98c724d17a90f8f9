/* Checks and steps that the tests of a room_rig share. */
#pragma once

#include "common/base/text.h"
#include "tests/support/room_rig.h"
#include "tests/support/test.h"

static const session_config administrator = {.role = ROLE_CONSOLE, .admin_token = RIG_TOKEN};

#define check_live(c)                                                                  \
    do {                                                                               \
        const session_status *status_ = client_status(c);                              \
        check(status_->state == SESSION_LIVE, "not live: %s", status_->error.message); \
    } while (0)

#define check_failed(c, cause, words)                     \
    do {                                                  \
        const session_status *status_ = client_status(c); \
        assert_int_equal(status_->state, SESSION_FAILED); \
        assert_int_equal(status_->failure, cause);        \
        check_contains(status_->error.message, words);    \
    } while (0)

/* A number from the environment. */
static inline uint64_t test_setting(const char *name, uint64_t usual)
{
    const char *text = getenv(name);
    check(!text || text_to_u64(text, &usual), "%s must be a number", name);
    return usual;
}

/* The request succeeds, and everyone has time to hear of it. */
static inline void check_asked(room_rig *rig, rig_client *c, const request_message *request)
{
    request_answer answer = room_rig_ask(rig, c, request);
    check(answer.ok, "request %d: %s", request->kind, answer.text);
    room_rig_run(rig, 0.2f);
}

static inline void check_done(room_rig *rig, rig_client *c, request_kind kind, const char *text)
{
    request_answer answer = room_rig_request(rig, c, kind, text);
    check(answer.ok, "request %d: %s", kind, answer.text);
    room_rig_run(rig, 0.2f);
}

/* Joins, and takes a seat with one press. */
static inline rig_client *join_table(room_rig *rig, const char *name, uint8_t table, fake_line line)
{
    rig_client *c = room_rig_connect(rig, (session_config){.name = name}, line);
    room_rig_run_until(rig, 20, client_status(c)->state == SESSION_LIVE);
    assert_true(session_send_action(c->session, &(action_message){ACTION_SEAT, .table = table}));
    room_rig_run_until(rig, 5, client_status(c)->table != TABLE_NONE);
    return c;
}
