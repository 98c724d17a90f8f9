/* The soft shadows under players, dice and the tables. Each darkens whatever has been drawn inside
 * a box, so it lies properly on steps, slopes and the wall of any bowl. */
#pragma once

#include "client/render/gpu/pass.h"

typedef struct {
    GLuint program;
    shape cube;
    shape_instance instances[PLAYERS_MAX + TABLES_MAX * (DICE_COUNT + 1)];
} contact_shadows;

bool contact_shadows_create(contact_shadows *shadows, error_info *error);
void contact_shadows_destroy(contact_shadows *shadows);
/* On a target that is bound for decals, before the players and dice themselves. */
void contact_shadows_draw(contact_shadows *shadows, render_pass *pass, const room_picture *picture);
