// Cancels bakes of one size at even steps through them, and prints the seconds that each took to stop.
//
//   cancel PRESET SIZE BAKES
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

#include "clock.h"
#include "landforge.h"

int main(int count, char **arguments) {
    if (count != 4) {
        fputs("usage: cancel PRESET SIZE BAKES\n", stderr);
        return 2;
    }
    LfContext *context = NULL;
    LfRecipe *recipe = NULL;
    bool failed = lf_context_create(0, 0, &context) || lf_recipe_create(arguments[1], &recipe) ||
                  lf_recipe_set(recipe, "size", arguments[2]);
    const long bakes = strtol(arguments[3], NULL, 10);
    for (long i = 0; i < bakes && !failed; i++) {
        LfBake *bake = NULL;
        LfProgress progress = {.struct_size = sizeof progress};
        failed = lf_bake_start(context, recipe, &bake);
        while (!failed && progress.fraction < ((float)i + 0.5F) / (float)bakes) {
            thrd_sleep(&(struct timespec){.tv_nsec = 37000000}, NULL);
            failed = lf_bake_progress(bake, &progress);
        }
        const double start_s = now_s();
        lf_bake_destroy(bake);
        printf("%f\n", now_s() - start_s);
    }
    if (failed) {
        fprintf(stderr, "%s\n", lf_last_error());
    }
    lf_recipe_destroy(recipe);
    lf_context_destroy(context);
    return failed;
}
