#include "client/render/figures/figure_parts.h"

#include "common/base/memory.h"

enum { WHITE = 0xfaf4ea, PINK = 0xf4a3a8, INK = 0x241618, GOLD = 0xf0c050, RED = 0xc8323c };

static const body_part legs[] = {
    {{0.13f, 0.22f, 0}, {0.095f, 0.2f, 0.1f}, SKIN, 2, -0.2f, 0, 1, 0.46f},
    {{0.13f, 0.06f, 0.06f}, {0.09f, 0.06f, 0.16f}, SKIN, 1, 0, 0, 1, 0.46f}, /* foot */
};

static const body_part jacket[] = {
    {{0, 0.64f, 0}, {0.31f, 0.44f, 0.27f}, CLOTH, 2, 0.22f},
    {{0.29f, 0.76f, 0}, {0.09f, 0.21f, 0.095f}, CLOTH, 2, 0.2f, -24, -0.9f, 0.92f}, /* sleeve */
    {{0.37f, 0.57f, 0}, {0.06f, 0.065f, 0.06f}, SKIN, 1, 0, 0, -0.9f, 0.92f},       /* paw */
    {{0, 0.975f, 0}, {0.2f, 0.05f, 0.185f}, GOLD, 1},                               /* collar */
    {{0, 0.83f, 0.215f}, {0.045f, 0.017f, 0.02f}, GOLD, 0},                         /* buttons */
    {{0, 0.72f, 0.25f}, {0.045f, 0.017f, 0.02f}, GOLD, 0},
    {{0, 0.61f, 0.268f}, {0.045f, 0.017f, 0.02f}, GOLD, 0},
};

static const body_part rabbit[] = {
    {{0, 1.2f, 0.01f}, {0.285f, 0.245f, 0.255f}, WHITE, 2, 0.12f},                        /* head */
    {{0.125f, 1.59f, -0.02f}, {0.07f, 0.23f, 0.045f}, WHITE, 2, -0.2f, 11, 0.14f, 1.38f}, /* ear */
    {{0.127f, 1.6f, 0.008f}, {0.04f, 0.165f, 0.024f}, PINK, 1, -0.2f, 11, 0.14f, 1.38f},
    {{0, 0.42f, -0.3f}, {0.09f, 0.09f, 0.09f}, WHITE, 1},       /* tail */
    {{0.11f, 1.235f, 0.222f}, {0.03f, 0.042f, 0.025f}, INK, 2}, /* eye */
    {{0.103f, 1.252f, 0.242f}, {0.009f, 0.01f, 0.007f}, WHITE, 0},
    {{0, 1.17f, 0.262f}, {0.027f, 0.019f, 0.02f}, 0xe0707c, 1},   /* nose */
    {{0.172f, 1.145f, 0.183f}, {0.045f, 0.03f, 0.032f}, PINK, 0}, /* cheek */
};

static const body_part chang_e[] = {
    {{0, 0.5f, 0}, {0.27f, 0.52f, 0.25f}, CLOTH, 2, 0.45f},                        /* gown */
    {{0, 0.09f, 0}, {0.33f, 0.09f, 0.31f}, WHITE, 1, 0.2f},                        /* hem */
    {{0, 0.95f, 0}, {0.175f, 0.2f, 0.145f}, WHITE, 2},                             /* bodice */
    {{0, 0.82f, 0}, {0.18f, 0.05f, 0.165f}, GOLD, 1},                              /* sash */
    {{0.25f, 0.82f, 0}, {0.1f, 0.26f, 0.1f}, CLOTH, 2, 0.5f, -24, -0.6f, 1.05f},   /* sleeve */
    {{0.35f, 0.58f, 0.03f}, {0.04f, 0.05f, 0.04f}, SKIN, 1, 0, 0, -0.6f, 1.05f},   /* hand */
    {{0.29f, 0.62f, -0.15f}, {0.04f, 0.48f, 0.015f}, PINK, 1, 0, -20, 0.4f, 1.1f}, /* ribbon */
    {{0, 1.3f, 0.02f}, {0.2f, 0.2f, 0.19f}, SKIN, 2},                              /* face */
    {{0, 1.36f, -0.035f}, {0.23f, 0.21f, 0.215f}, INK, 2},                         /* hair */
    {{0, 1.08f, -0.16f}, {0.14f, 0.28f, 0.06f}, INK, 1},
    {{0.1f, 1.66f, -0.05f}, {0.075f, 0.14f, 0.06f}, INK, 2, -0.3f, 20},
    {{0, 1.56f, 0.07f}, {0.07f, 0.045f, 0.04f}, GOLD, 1},          /* comb */
    {{0.08f, 1.29f, 0.185f}, {0.022f, 0.03f, 0.018f}, INK, 1},     /* eye */
    {{0, 1.2f, 0.18f}, {0.025f, 0.012f, 0.012f}, RED, 0},          /* lips */
    {{0.125f, 1.235f, 0.145f}, {0.032f, 0.022f, 0.022f}, PINK, 0}, /* cheek */
};

static const body_part toad[] = {
    {{0, 1.19f, 0.02f}, {0.36f, 0.24f, 0.29f}, SKIN, 2, 0.15f}, /* head */
    {{0, 1.1f, 0.07f}, {0.3f, 0.14f, 0.25f}, 0xeee6b0, 1},      /* throat */
    {{0, 1.165f, 0.075f}, {0.31f, 0.013f, 0.26f}, 0x7a2a20, 1}, /* mouth */
    {{0, 1.1f, 0.33f}, {0.08f, 0.08f, 0.015f}, GOLD, 1},        /* its lucky coin */
    {{0, 1.1f, 0.34f}, {0.022f, 0.022f, 0.01f}, INK, 0},
    {{0.18f, 1.43f, 0.08f}, {0.115f, 0.12f, 0.115f}, SKIN, 2}, /* eye */
    {{0.18f, 1.44f, 0.135f}, {0.085f, 0.088f, 0.075f}, WHITE, 1},
    {{0.175f, 1.44f, 0.195f}, {0.045f, 0.05f, 0.025f}, INK, 2},
    {{0, 1.48f, -0.09f}, {0.13f, 0.15f, 0.13f}, CLOTH, 1, 0.3f}, /* cap */
    {{0, 1.66f, -0.09f}, {0.04f, 0.04f, 0.04f}, GOLD, 1},
};

static const body_part panda[] = {
    {{0, 1.28f, 0.01f}, {0.36f, 0.32f, 0.3f}, WHITE, 2, 0.1f},       /* head */
    {{0.25f, 1.57f, -0.02f}, {0.11f, 0.11f, 0.06f}, SKIN, 2},        /* ear */
    {{0.14f, 1.3f, 0.25f}, {0.07f, 0.095f, 0.05f}, SKIN, 2, 0, -25}, /* patch */
    {{0.13f, 1.315f, 0.293f}, {0.018f, 0.02f, 0.012f}, WHITE, 0},    /* eye */
    {{0, 1.18f, 0.26f}, {0.11f, 0.075f, 0.08f}, WHITE, 1},           /* muzzle */
    {{0, 1.21f, 0.33f}, {0.04f, 0.025f, 0.022f}, SKIN, 1},
    {{0, 0.42f, -0.29f}, {0.07f, 0.07f, 0.07f}, WHITE, 1}, /* tail */
};

static const body_part mooncake[] = {
    {{0, 1.2f, 0}, {0.46f, 0.46f, 0.21f}, 0xb8702a, 2},
    {{0, 1.2f, 0}, {0.36f, 0.36f, 0.222f}, 0xe2a44c, 1},
    /* The fluted edge. */
    {{0.106f, 1.596f, 0}, {0.1f, 0.1f, 0.16f}, 0xb8702a, 1},
    {{0.290f, 1.490f, 0}, {0.1f, 0.1f, 0.16f}, 0xb8702a, 1},
    {{0.396f, 1.306f, 0}, {0.1f, 0.1f, 0.16f}, 0xb8702a, 1},
    {{0.396f, 1.094f, 0}, {0.1f, 0.1f, 0.16f}, 0xb8702a, 1},
    {{0.290f, 0.910f, 0}, {0.1f, 0.1f, 0.16f}, 0xb8702a, 1},
    {{0.106f, 0.804f, 0}, {0.1f, 0.1f, 0.16f}, 0xb8702a, 1},
    {{0.11f, 1.26f, 0.195f}, {0.032f, 0.046f, 0.025f}, INK, 2}, /* eye */
    {{0, 1.11f, 0.2f}, {0.055f, 0.035f, 0.02f}, RED, 1},        /* mouth */
    {{0.19f, 1.15f, 0.165f}, {0.045f, 0.03f, 0.025f}, PINK, 0}, /* cheek */
};

static const body_part lantern[] = {
    {{0, 1.1f, 0}, {0.43f, 0.42f, 0.41f}, CLOTH, 2},
    {{0, 1.1f, 0}, {0.44f, 0.43f, 0.02f}, GOLD, 1}, /* rib */
    {{0, 1.5f, 0}, {0.2f, 0.075f, 0.2f}, GOLD, 2},  /* caps */
    {{0, 0.7f, 0}, {0.2f, 0.075f, 0.2f}, GOLD, 2},
    {{0, 1.66f, 0}, {0.06f, 0.13f, 0.06f}, 0xffe9a0, 1, 0.6f},                 /* flame */
    {{0, 0.5f, 0}, {0.19f, 0.22f, 0.17f}, RED, 2, 0.4f},                       /* tassel */
    {{0.44f, 0.87f, 0}, {0.05f, 0.17f, 0.05f}, SKIN, 1, 0, -20, -0.9f, 1.02f}, /* arm */
    {{0.14f, 1.17f, 0.37f}, {0.07f, 0.085f, 0.035f}, WHITE, 2},                /* eye */
    {{0.135f, 1.17f, 0.397f}, {0.035f, 0.047f, 0.018f}, INK, 1},
    {{0, 1, 0.39f}, {0.06f, 0.035f, 0.02f}, INK, 1}, /* mouth */
};

#define LIST(parts)            \
    {                          \
        parts, COUNT_OF(parts) \
    }

const figure_plan figure_plans[FIGURE_COUNT] = {
    [FIGURE_RABBIT] = {WHITE, {LIST(rabbit), LIST(jacket), LIST(legs)}},
    [FIGURE_CHANG_E] = {0xfbe0c8, {LIST(chang_e)}},
    [FIGURE_TOAD] = {0x86b44c, {LIST(toad), LIST(jacket), LIST(legs)}},
    [FIGURE_PANDA] = {0x2c2a30, {LIST(panda), LIST(jacket), LIST(legs)}},
    [FIGURE_MOONCAKE] = {0xdc9c42, {LIST(mooncake), LIST(jacket), LIST(legs)}},
    [FIGURE_LANTERN] = {GOLD, {LIST(lantern), LIST(legs)}},
};
