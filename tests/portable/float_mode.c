// Bakes, queries and runs an economy in each floating-point mode that a host might have set. Every result must be that
// of the standard mode, and the host must get its mode back.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "landforge.h"

enum { MODES = 6, POINTS = 64 };

#if defined(__aarch64__)
// Standard, upwards, downwards, towards zero, flushing to zero, and trapping on invalid operations.
static const uint64_t MODE_BITS[MODES] = {0, 1 << 22, 2 << 22, 3 << 22, 1 << 24, 1 << 8};

static void set_mode(uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }

static uint64_t mode(void) {
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
#else
#include <xmmintrin.h>

// Standard, upwards, downwards, towards zero, flushing to zero, and trapping on every exception.
static const uint64_t MODE_BITS[MODES] = {0x1f80, 0x5f80, 0x3f80, 0x7f80, 0x9fc0, 0};

static void set_mode(uint64_t bits) { _mm_setcsr((unsigned)bits); }

// Without the flags that record exceptions.
static uint64_t mode(void) { return _mm_getcsr() & ~0x3fU; }
#endif

static void must(LfStatus status) {
    if (status != LF_STATUS_OK) {
        set_mode(MODE_BITS[0]);
        fprintf(stderr, "status %d: %s\n", (int)status, lf_last_error());
        exit(1);
    }
}

// FNV-1a.
static uint64_t mixed(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

// Consumes the buffer.
static uint64_t mixed_with_buffer(uint64_t hash, LfBuffer *buffer) {
    const uint8_t *bytes = NULL;
    size_t size = 0;
    must(lf_buffer_view(buffer, &bytes, &size));
    hash = mixed(hash, bytes, size);
    lf_buffer_destroy(buffer);
    return hash;
}

static LfPoint points[POINTS];

// It does no arithmetic on floats itself.
static uint64_t hash_of_all(void) {
    static const char toml[] = "size = 64\nextent_km = 7.3\n[atlas]\nregions = 40";
    LfContext *context = NULL;
    LfRecipe *recipe = NULL;
    LfBake *bake = NULL;
    LfWorld *world = NULL;
    LfEconomy *economy = NULL;
    LfBuffer *stored = NULL;
    LfBuffer *saved = NULL;
    double heights_m[POINTS];
    must(lf_context_create(2, 0, &context));
    must(lf_recipe_parse((const uint8_t *)toml, strlen(toml), &recipe));
    must(lf_bake_start(context, recipe, &bake));
    must(lf_bake_wait(bake, &world));
    must(lf_world_to_bytes(world, context, LF_CHANNEL_ALL, &stored));
    must(lf_world_sample_heights(world, points, heights_m, POINTS));
    must(lf_economy_create(world, 7, &economy));
    must(lf_economy_advance(economy, 1000.3));
    must(lf_economy_to_bytes(economy, &saved));
    lf_economy_destroy(economy);
    lf_world_destroy(world);
    lf_bake_destroy(bake);
    lf_recipe_destroy(recipe);
    lf_context_destroy(context);
    return mixed_with_buffer(mixed_with_buffer(mixed(1, heights_m, sizeof heights_m), stored), saved);
}

int main(void) {
    for (int i = 0; i < POINTS; i++) {
        points[i].x_m = 111.1 * i;
        points[i].y_m = 7000 - 97.3 * i;
    }
    const uint64_t standard = hash_of_all();
    for (int i = 1; i < MODES; i++) {
        set_mode(MODE_BITS[i]);
        const uint64_t before = mode();
        const uint64_t hash = hash_of_all();
        const uint64_t after = mode();
        set_mode(MODE_BITS[0]);
        if (hash != standard || after != before) {
            fprintf(stderr, "mode %d %s\n", i, after != before ? "was not given back" : "changes a result");
            return 1;
        }
    }
    return 0;
}
