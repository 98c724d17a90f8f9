/* ACTION(id, name), for action.h to expand. A comment says what the index or the value means.
 * Tables count from 0, and -1 is the emptiest, one's own or all of them. */
/* clang-format off */

ACTION(NOTHING, "nothing")

/* Panels */
ACTION(OPEN, "open")       /* index: a panel_kind */
ACTION(BACK, "back")       /* to the panel before; with none open, dismisses the standings */
ACTION(CLOSE, "close")     /* every panel */
ACTION(TAB, "tab")         /* index: a panel_kind, to take the place of the open one */
ACTION(PICK, "pick")       /* number: what the open panel is to list, such as which table */
ACTION(PAGE, "page")       /* index: a page of the open panel's list */
ACTION(EDIT, "edit")       /* index: a draft_field; text or number: its new value */
ACTION(CONFIRM, "confirm") /* yes to the question that PANEL_CONFIRM asks */

/* Playing */
ACTION(SEAT, "seat") /* index: a table */
ACTION(STAND, "stand")
ACTION(GAME, "game")       /* starts, pauses or resumes the game at one's own table */
ACTION(WIND_UP, "wind_up") /* number: 1 starts the strength swinging, 0 gives the throw up */
ACTION(RELEASE, "release") /* throws with the strength that the swing has reached */
ACTION(THROW, "throw")     /* number: the strength, from 0 to 1 */
ACTION(PUT_BACK, "put_back")
ACTION(CHAT, "chat")       /* text */
ACTION(CHEER, "cheer")     /* index: the kind */
ACTION(WATCH, "watch")     /* index: a table */
ACTION(FIGURE, "figure")   /* index */
ACTION(COLOUR, "colour")   /* index */
ACTION(ADD_GUEST, "add_guest")
ACTION(REMOVE_GUEST, "remove_guest") /* index: a slot */
ACTION(CLAIM_SEAT, "claim_seat")
ACTION(SEAT_CODE, "seat_code") /* index: the slot whose code is to be shown */

/* Results. The index is a game_id or a throw_id */
ACTION(SHOW_GAME, "show_game")
ACTION(SHOW_THROW, "show_throw")
ACTION(FETCH_THROWS, "fetch_throws")
ACTION(RESIMULATE, "resimulate")
ACTION(REPLAY_THROW, "replay_throw")

/* The camera */
ACTION(CAMERA, "camera") /* index: a camera_style */
ACTION(NEXT_CAMERA, "next_camera")
ACTION(SWITCH_PERSON, "switch_person")
ACTION(LOCK_ON, "lock_on")
ACTION(FOLLOW, "follow") /* index: a slot, or -1 for the next player */
ACTION(FREE_CAMERA, "free_camera")
ACTION(PROJECTOR, "projector") /* on or off */

/* A recording */
ACTION(PAUSE, "pause")
ACTION(SEEK, "seek")             /* number: seconds from the start */
ACTION(SKIP, "skip")             /* index: seconds either way */
ACTION(STEP, "step")             /* index: ticks either way */
ACTION(SEEK_THROW, "seek_throw") /* index: 1 or -1 */
ACTION(SPEED, "speed")           /* index: 1 or -1 */

/* The organiser's console */
ACTION(ANNOUNCE, "announce")
ACTION(REMOVE_PASSWORD, "remove_password")
ACTION(APPLY_SETUP, "apply_setup")
ACTION(REVERT_SETUP, "revert_setup")
ACTION(START_TABLE, "start_table") /* index: a table; these three too */
ACTION(PAUSE_TABLE, "pause_table")
ACTION(RESUME_TABLE, "resume_table")
ACTION(STOP_TABLE, "stop_table")
ACTION(FINAL, "final")
ACTION(LOCK, "lock")         /* number: 1 or 0 */
ACTION(SELECT, "select")     /* index: a person_id; the next nine act on that person */
ACTION(MUTE, "mute")
ACTION(UNMUTE, "unmute")
ACTION(KICK, "kick")
ACTION(BAN, "ban")
ACTION(UNBAN, "unban")
ACTION(MOVE, "move")
ACTION(UNSEAT, "unseat")
ACTION(STAND_IN, "stand_in")
ACTION(GIVE_SEAT, "give_seat")   /* index: the person_id of whose seat it is */
ACTION(TICK_PRIZE, "tick_prize") /* index: a prize_id; number: 1 or 0 */
ACTION(SAVE_PRIZES, "save_prizes")
ACTION(SAVE_THROWS, "save_throws")
ACTION(CLOSE_ROOM, "close_room")

/* Fitting a level */
ACTION(FIT_BIGGER, "fit_bigger")
ACTION(FIT_SMALLER, "fit_smaller")
ACTION(FIT_UPRIGHT, "fit_upright")
ACTION(FIT_START, "fit_start")
ACTION(FIT_TABLE, "fit_table")
ACTION(FIT_CANDIDATE, "fit_candidate") /* index */
ACTION(FIT_AUTO, "fit_auto")
ACTION(FIT_UNDO, "fit_undo")
ACTION(FIT_GO_ON, "fit_go_on") /* index: 1 or 0, when the level would end a game */
ACTION(SKY, "sky")             /* index: a sky_kind */

/* These end in a request to the shell */
ACTION(COPY_LINK, "copy_link") /* index: a link_kind */
ACTION(PRINT, "print")
ACTION(SCREENSHOT, "screenshot")
ACTION(SAVE_POSTER, "save_poster")
ACTION(SAVE_CLIP, "save_clip") /* index: a throw_id */
ACTION(SAVE_RECORDING, "save_recording")
ACTION(CHOOSE_LEVEL, "choose_level")
ACTION(OPEN_PORT, "open_port") /* number: 1 or 0 */
ACTION(LEAVE, "leave")
ACTION(SHELL, "shell") /* index: the shell's own number, from a menu entry that it gave */
