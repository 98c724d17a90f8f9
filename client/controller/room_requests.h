/* Requests to a live room, and what comes of their answers: a toast, a file, or something for a
 * panel to show. It also tells the user of refusals, and of throws that failed their check. */
#pragma once

#include "client/controller/outbox.h"
#include "client/present/screen.h"
#include "client/session/session.h"

typedef struct room_requests room_requests;

typedef enum {
    FOR_TOAST,   /* says that it is done */
    FOR_NOTHING, /* its effect is plain to see */
    FOR_MEMBERS,
    FOR_SETUP, /* clears the form */
    FOR_SEAT_CODE,
    FOR_SEAT, /* that was claimed by its code */
    FOR_THROW_LIST,
    FOR_THROWS_FILE,
    FOR_PRIZES_FILE,
    FOR_RECORDING_FILE,
    FOR_UPLOAD,
} request_purpose;

/* Borrows all three. */
room_requests *room_requests_create(session *live, outbox *out, drafts *d);
void room_requests_destroy(room_requests *self); /* accepts NULL */

/* A failure is always told. */
void room_requests_send(room_requests *self, const request_message *request,
                        request_purpose purpose);
void room_requests_send_about(room_requests *self, request_message request, const player_key *whom,
                              request_purpose purpose);
void room_requests_ask_seat_code(room_requests *self, const room_picture *picture, uint16_t slot);
/* For one that the session has sent. */
void room_requests_expect(room_requests *self, uint32_t number, request_purpose purpose);

/* Takes the answers, and keeps the members fresh if the open panel needs them. */
void room_requests_update(room_requests *self, const screen *s, double time_s);
/* Fills in what has been fetched. */
void room_requests_describe(const room_requests *self, screen *s);
