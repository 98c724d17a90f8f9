/* Questions about a picture that screens and the controller both ask. Any slot may be passed. */
#pragma once

#include "common/model/picture.h"

uint32_t picture_player_count(const room_picture *picture);
uint16_t picture_slot_of(const room_picture *picture, const player_key *key); /* or SLOT_NONE */
bool picture_is_present(const room_picture *picture, uint16_t slot);
/* Whether this device plays for that slot: it is the viewer's, or one of the viewer's guests'. */
bool picture_is_own(const room_picture *picture, uint16_t slot);
/* The viewer's guests, from 1. For 0, and past the last, the viewer's own slot. */
uint16_t picture_own_slot(const room_picture *picture, uint32_t guest);
bool picture_has_bowl(const room_picture *picture, uint32_t table);
bool picture_at_bowl(const room_picture *picture, uint16_t slot, uint8_t table);
/* The table with the nearest bowl, or TABLE_NONE. */
uint8_t picture_nearest_table(const room_picture *picture, uint16_t slot);
/* 0xRRGGBBAA. Someone who has left has the colour of their key. */
uint32_t picture_colour_of(const room_picture *picture, const player_key *key);
/* Until that tick of the viewed game, whose clock stands still while it is paused. */
float picture_seconds_until(const room_picture *picture, uint32_t tick);

typedef struct {
    uint8_t table;
    uint16_t slot; /* SLOT_NONE when it is nobody's turn on this device */
} device_turn;

device_turn picture_device_turn(const room_picture *picture);

/* The seat that a player is sitting in now, or SEAT_NONE. */
uint8_t seat_in_game(const game_state *game, uint16_t slot);
/* How many prizes a count for each tier comes to. */
uint32_t prize_total(const uint16_t prizes[TIER_COUNT]);
/* Whether it has a seed, and came to its end. */
bool throw_can_replay(const throw_result *result);
