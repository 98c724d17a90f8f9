/* Guests with no device, and moving a seat from one device to another. */
#include "client/present/nodes.h"

static void add_seat_code(const screen *s, panel_node *card, uint16_t slot)
{
    if (s->seat_code.slot != slot || !s->seat_code.text[0])
        return;
    add_code(s, card, s->seat_code.text);
    add_text(s, card, SAY(SEAT_CODE_HOW), TONE_QUIET);
}

static void add_entry(const screen *s, panel_node *card, phrase label, draft_field draft,
                      uint32_t bytes_max, phrase button, ui_action action)
{
    panel_node *field = add_field(s, card, say(s, label), draft, bytes_max);
    field->submit = action;
    field->input = draft == DRAFT_SEAT_CODE ? FIELD_NUMBER : FIELD_TEXT;
    add_button(s, card, say(s, button), action)->disabled = !field->value[0];
}

static void add_guests(const screen *s, panel_node *card)
{
    const room_picture *picture = s->picture;
    add_text(s, card, SAY(GUESTS_HOW), TONE_QUIET);
    for (uint16_t slot = 0; slot < (uint16_t)picture->poses->slot_count; slot++) {
        if (slot == picture->self || !picture_is_own(picture, slot))
            continue;
        const player_identity *guest = &picture->roster[slot].player;
        panel_node *row = add_node(s, card, NODE_ROW, "");
        add_player(s, row, guest);
        add_button(s, row, SAY(SEAT_CODE), ACT(SEAT_CODE, slot))->hint =
            beside(s, SAY(SEAT_CODE), guest->name);
        panel_node *remove = add_button(s, row, SAY(REMOVE_GUEST), ACT(REMOVE_GUEST, slot));
        remove->hint = beside(s, remove->text, guest->name);
        remove->tone = TONE_ALERT;
        add_seat_code(s, card, slot);
    }
    add_entry(s, card, TEXT_GUEST_NAME, DRAFT_GUEST_NAME, NAME_BYTES, TEXT_ADD_GUEST,
              ACT(ADD_GUEST, 0));
}

void seats_panel(const screen *s, panel *out)
{
    out->title = SAY(SEATS);
    add_guests(s, add_node(s, out->body, NODE_CARD, SAY(GUESTS)));

    panel_node *card = add_node(s, out->body, NODE_CARD, SAY(CHANGE_DEVICE));
    add_text(s, card, SAY(CHANGE_DEVICE_OLD), TONE_QUIET);
    add_button(s, card, SAY(SHOW_SEAT_CODE), ACT(SEAT_CODE, s->picture->self));
    add_seat_code(s, card, s->picture->self);
    add_text(s, card, SAY(CHANGE_DEVICE_NEW), TONE_QUIET);
    add_entry(s, card, TEXT_SEAT_CODE, DRAFT_SEAT_CODE, SEAT_CODE_BYTES, TEXT_CLAIM_SEAT,
              ACT(CLAIM_SEAT, 0));
}
