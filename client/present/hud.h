/* What is shown over a room while it is played, as plain data. Strings are ready to show, and never
 * NULL. A part whose `shown` is false has nothing else set. */
#pragma once

#include "client/present/panel.h"

enum { HUD_PROMPTS_MAX = 6, HUD_TAGS_MAX = 32, HUD_TOASTS_MAX = 3, HUD_LINES_MAX = 64 };

/* The connection, a download or an upload. */
typedef struct {
    bool shown;
    const char *text;
    float done; /* from 0 to 1, or negative when unknown */
} hud_progress;

typedef struct {
    bool shown;
    bool own; /* this device is to throw, for its player or for one of its guests */
    const char *headline, *footnote;
    bool timed;
    float left_s, total_s;
} hud_turn;

/* A throw, as it is announced. */
typedef struct {
    bool shown;
    bool scored, champion;
    float opacity;
    uint32_t colour;           /* the player's */
    uint8_t faces[DICE_COUNT]; /* laid out as people do, fours first */
    const char *heading;       /* for a card of the scoreboard */
    const char *name;
    const char *rank;        /* or what went wrong, when it was not scored */
    const char *traditional; /* the rank's Chinese name, when `rank` is a translation */
    const char *reward;
    const char *warning; /* a witness was passed over, or the proof is wrong */
    const char *spoken;  /* all of it in one sentence, for a screen reader */
} hud_throw;

typedef struct {
    const char *name;
    uint32_t left;
} hud_prize;

typedef struct {
    const char *name;
    uint32_t colour, prizes;
    bool turn, champion, own, away;
} hud_seat;

typedef struct {
    bool game_on; /* the prizes and the champion show only then */
    const char *prizes_heading, *champion_heading, *no_champion, *seats_heading;
    uint32_t prize_count; /* 0 in the final */
    hud_prize prizes[TIER_COUNT - 1];
    hud_throw champion, last;
    uint32_t seat_count;
    hud_seat seats[SEATS_MAX];
} hud_scoreboard;

/* Something that the player can do now, the most likely first. For DO_THROW the shell supplies the
 * strength. In English the labels of DO_SEAT, DO_GAME and DO_THROW hold "Seat", "Start", "Throw".
 */
typedef struct {
    ui_action action;
    const char *label;
    bool urged;
} hud_prompt;

/* Chat, a notice, a cheer, or news from another table. */
typedef struct {
    const char *text;
    node_tone tone;
    float opacity;
} hud_line;

typedef struct {
    bool shown, paused;
    double time_s, duration_s, speed;
    const char *clock, *camera, *following;
} hud_timeline;

typedef struct {
    const char *room;  /* its name, and how many are here */
    const char *table; /* the one on view; empty in a room of one table */
    bool admin, projector;
    hud_progress progress;
    hud_turn turn;
    hud_throw result;
    float celebration; /* falls from 1 to 0 after a champion's throw at this table */
    hud_scoreboard scoreboard;
    uint32_t prompt_count, line_count, toast_count;
    hud_prompt prompts[HUD_PROMPTS_MAX];
    hud_line lines[HUD_LINES_MAX]; /* oldest first */
    hud_line toasts[HUD_TOASTS_MAX];
    bool winding; /* a throw is being held */
    float strength;
    hud_timeline timeline;
    /* Shown in place of the scoreboard, while play goes on: the standings after a game, or the
     * projector's join code and champions. Its body is NULL when there is none. */
    panel card;
} hud;

/* A label that stands on a point of the room. */
typedef struct {
    float x, y; /* from (0, 0) at the view's top left to (1, 1) */
    float opacity;
    const char *text;
    const char *cheer; /* what its player has just called out */
    bool turn, champion;
    bool marker; /* the way to the bowl, and not a player */
} hud_tag;

typedef struct {
    uint32_t count;
    hud_tag tags[HUD_TAGS_MAX + 1]; /* nearest first */
    bool locked_on;
    float lock_x, lock_y;
} hud_tags;

/* Fields keep their names, in camelCase; a list stands for an array and its count; a part that is
 * not shown, and a card with no body, are null. The caller owns the result. */
cJSON *hud_json(const hud *shown);
cJSON *hud_tags_json(const hud_tags *shown);
