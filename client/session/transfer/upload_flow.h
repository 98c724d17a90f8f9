/* An upload as its user sees it: baking here or in the room, correcting how the model is fitted,
 * undoing that, and keeping the choices for the file's next export. */
#pragma once

#include "client/session/model_baker.h"
#include "client/session/session_status.h"
#include "client/session/transfer/uploader.h"
#include "client/storage/storage.h"
#include "common/model/view.h"

typedef struct upload_flow upload_flow;

/* Borrows all three. The last two may be NULL. */
upload_flow *upload_flow_create(uploader *sender, storage *store, model_baker *baker);
void upload_flow_destroy(upload_flow *self);

/* These start an upload, as session.h describes. */
void upload_flow_level(upload_flow *self, byte_buffer *file, const upload_source *source);
void upload_flow_model(upload_flow *self, const char *name, byte_buffer *file,
                       const level_fit *fit);
void upload_flow_path(upload_flow *self, const char *path, const level_fit *fit);
bool upload_flow_can_refit(const upload_flow *self, fit_step step);
void upload_flow_refit(upload_flow *self, fit_step step, const player_pose *here);
void upload_flow_refit_to(upload_flow *self, const level_fit *fit);
void upload_flow_fail(upload_flow *self, const char *why); /* if one is under way */

/* Each update. True once, when the upload has ended. */
bool upload_flow_step(upload_flow *self);
const upload_status *upload_flow_status(const upload_flow *self);
