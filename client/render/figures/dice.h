/* Each table's six dice: the built-in ones, or copies of the host's model. */
#pragma once

#include "client/render/world/model.h"

typedef struct {
    GLuint program;
    shape rounded_cube;
    model *custom;
    level_hash custom_hash;
    bounds custom_extent;
} dice_set;

bool dice_set_create(dice_set *dice, error_info *error);
void dice_set_destroy(dice_set *dice);

/* Drops the die model, so that the next refresh makes it afresh. */
void dice_set_forget(dice_set *dice);
/* Uploads the picture's die model, if that has changed. */
void dice_set_refresh(dice_set *dice, const room_picture *picture, const render_settings *settings);
/* Whether a table's dice are out, in view, and near enough to be seen. */
bool dice_in_sight(render_pass *pass, const room_picture *picture, uint32_t table);
void dice_set_draw(const dice_set *dice, surface_programs *programs, render_pass *pass,
                   const room_picture *picture, model_layer layer);
