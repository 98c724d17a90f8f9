#include "client/controller/room_requests.h"

#include "client/controller/result_files.h"
#include "client/present/wording.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

enum { PENDING_MAX = 64 }; /* an older one's answer is taken as FOR_TOAST */
#define MEMBERS_EVERY_S 3.0

typedef struct {
    bool waiting;
    uint32_t number;
    request_purpose purpose;
} pending_request;

struct room_requests {
    session *live;
    outbox *out;
    drafts *drafts;
    pending_request pending[PENDING_MAX]; /* a ring */
    uint32_t sent;
    double members_due_s;
    screen_seat_code seat_code;
    results *throws;
    bool told_predictable;
    level_phase level_before;
};

room_requests *room_requests_create(session *live, outbox *out, drafts *d)
{
    room_requests *self = memory_zeroed(1, sizeof *self);
    *self = (room_requests){.live = live, .out = out, .drafts = d};
    return self;
}

void room_requests_destroy(room_requests *self)
{
    if (self)
        results_destroy(self->throws);
    free(self);
}

void room_requests_expect(room_requests *self, uint32_t number, request_purpose purpose)
{
    self->pending[self->sent++ % PENDING_MAX] = (pending_request){true, number, purpose};
}

static bool is_waiting(const room_requests *self, request_purpose purpose)
{
    for (uint32_t i = 0; i < PENDING_MAX; i++)
        if (self->pending[i].waiting && self->pending[i].purpose == purpose)
            return true;
    return false;
}

void room_requests_send(room_requests *self, const request_message *request,
                        request_purpose purpose)
{
    bool one_at_a_time = purpose == FOR_MEMBERS || purpose == FOR_THROW_LIST ||
                         purpose == FOR_THROWS_FILE || purpose == FOR_PRIZES_FILE ||
                         purpose == FOR_RECORDING_FILE;
    if (!one_at_a_time || !is_waiting(self, purpose))
        room_requests_expect(self, session_send_request(self->live, request), purpose);
}

void room_requests_send_about(room_requests *self, request_message request, const player_key *whom,
                              request_purpose purpose)
{
    bytes_to_hex(request.text, whom->bytes, PLAYER_KEY_BYTES);
    room_requests_send(self, &request, purpose);
}

void room_requests_ask_seat_code(room_requests *self, const room_picture *picture, uint16_t slot)
{
    /* With two under way, one seat's code could be shown as the other's. */
    if (is_waiting(self, FOR_SEAT_CODE))
        return;
    request_message request = {.kind = REQUEST_SEAT_CODE};
    self->seat_code = (screen_seat_code){slot};
    if (slot == picture->self)
        room_requests_send(self, &request, FOR_SEAT_CODE);
    else
        room_requests_send_about(self, request, &picture->roster[slot].player.key, FOR_SEAT_CODE);
}

static request_purpose take_purpose(room_requests *self, uint32_t number)
{
    for (pending_request *one = self->pending; one < self->pending + PENDING_MAX; one++) {
        if (one->waiting && one->number == number) {
            one->waiting = false;
            return one->purpose;
        }
    }
    return FOR_TOAST;
}

static void take_results(room_requests *self, const screen *s, const byte_buffer *file,
                         request_purpose purpose)
{
    results *list = results_decode(file->data, file->size);
    if (!list) {
        outbox_toast(self->out, SAY(FAILURE_PROTOCOL), TONE_ALERT);
    } else if (purpose == FOR_THROW_LIST) {
        results *old = self->throws;
        self->throws = list;
        list = old;
    } else if (purpose == FOR_THROWS_FILE) {
        save_throw_list(self->out, s, list);
    } else {
        save_prize_list(self->out, s, list);
    }
    results_destroy(list);
}

static void take_success(room_requests *self, const screen *s, const request_answer *answer,
                         request_purpose purpose)
{
    byte_buffer file = {0};
    session_take_attachment(self->live, &file);
    if (purpose == FOR_TOAST || answer->code == ANSWER_NOT_SAVED) {
        outbox_toast(self->out, answer_words(s->spoken, answer).text, TONE_GOOD);
    } else if (purpose == FOR_SETUP) {
        drafts_clear_setup(self->drafts);
        outbox_toast(self->out, SAY(SETUP_SAVED), TONE_GOOD);
    } else if (purpose == FOR_SEAT) {
        drafts_clear(self->drafts, DRAFT_SEAT_CODE);
        outbox_toast(self->out, SAY(SEAT_CLAIMED), TONE_GOOD);
    } else if (purpose == FOR_UPLOAD) {
        outbox_toast(self->out, SAY(UPLOAD_DONE), TONE_GOOD);
    } else if (purpose == FOR_SEAT_CODE) {
        text_copy(self->seat_code.text, SEAT_CODE_BYTES, answer->text);
    } else if (purpose == FOR_THROW_LIST || purpose == FOR_THROWS_FILE ||
               purpose == FOR_PRIZES_FILE) {
        take_results(self, s, &file, purpose);
    } else if (purpose == FOR_RECORDING_FILE) {
        outbox_save(self->out, file_name(s, TEXT_RECORDING, ".mrec"), &file);
    }
    bytes_free(&file);
}

static void take_answer(room_requests *self, const screen *s, const request_answer *answer)
{
    request_purpose purpose = take_purpose(self, answer->request);
    if (purpose != FOR_MEMBERS)
        self->members_due_s = 0;
    if (answer->ok)
        take_success(self, s, answer, purpose);
    else if (purpose == FOR_UPLOAD)
        outbox_toast(self->out, FILL(UPLOAD_FAILED, translated(s->spoken, answer->text).text),
                     TONE_ALERT);
    else if (purpose != FOR_MEMBERS && s->status->state == SESSION_RECONNECTING)
        outbox_toast(self->out, SAY(NOT_CONNECTED), TONE_ALERT);
    else if (purpose != FOR_MEMBERS)
        outbox_toast(self->out, answer_words(s->spoken, answer).text, TONE_ALERT);
}

static void tell_warnings(room_requests *self, const screen *s)
{
    for (throw_check check; session_next_alarm(self->live, &check);)
        outbox_toast(self->out, check_words(s->spoken, &check).text, TONE_ALERT);
    if (s->picture && s->status->predictable_dice && !self->told_predictable) {
        self->told_predictable = true;
        outbox_toast(self->out, SAY(PREDICTABLE), TONE_PLAIN);
    }
    if (s->status->level.phase == LEVEL_FAILED && self->level_before != LEVEL_FAILED)
        outbox_toast(self->out, SAY(LEVEL_MISSING), TONE_ALERT);
    self->level_before = s->status->level.phase;
}

void room_requests_update(room_requests *self, const screen *s, double time_s)
{
    for (request_answer answer; session_next_answer(self->live, &answer);)
        take_answer(self, s, &answer);
    tell_warnings(self, s);
    if (s->at.kind != PANEL_SEATS)
        self->seat_code.text[0] = '\0';
    if (!panel_needs(s->at.kind, NEEDS_THROWS)) {
        results_destroy(self->throws);
        self->throws = NULL;
    }
    if (panel_needs(s->at.kind, NEEDS_MEMBERS) && time_s >= self->members_due_s) {
        self->members_due_s = time_s + MEMBERS_EVERY_S;
        room_requests_send(self, &(request_message){.kind = REQUEST_MEMBERS}, FOR_MEMBERS);
    }
}

void room_requests_describe(const room_requests *self, screen *s)
{
    s->members = session_members(self->live, &s->member_count);
    s->seat_code = self->seat_code;
    s->saving = is_waiting(self, FOR_RECORDING_FILE) || is_waiting(self, FOR_THROWS_FILE) ||
                is_waiting(self, FOR_THROW_LIST);
    s->all_throws = self->throws != NULL;
    if (self->throws)
        s->throws = results_throws(self->throws, &s->throw_count);
}
